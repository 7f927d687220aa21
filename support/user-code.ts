import { existsSync, readFileSync } from "node:fs";
import { register as registerHooks } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { register as registerPaths } from "tsconfig-paths";

let ready = false;

function aliasPackages(): void {
  registerPaths({
    baseUrl: __dirname,
    addMatchAll: false,
    // A second copy of any of these would keep steps of its own, and have base classes of its own.
    paths: {
      stackproof: ["../plugins/index"],
      "stackproof/steps": ["../world/index"],
      "@cucumber/cucumber": [require.resolve("@cucumber/cucumber")],
    },
  });
}

/** Loads a user's TypeScript or JavaScript file, which needs neither a build nor an install of its own. */
export function loadUserCode(file: string): Record<string, unknown> {
  if (!ready) {
    ready = true;
    // From Node.js 22 on, ts-node's resolver sets off a deprecation warning that no user can act on.
    process.noDeprecation = true;
    const compiler = (require("ts-node") as typeof import("ts-node")).register({
      skipProject: true,
      transpileOnly: true,
      experimentalResolver: true,
      moduleTypes: { "/**/*": "cjs" },
      compilerOptions: { target: "es2023", module: "commonjs", moduleResolution: "bundler", esModuleInterop: true },
    });
    const loadScript = require.extensions[".js"];
    // Node would load these as ES modules, which no alias reaches. This handler gets every unknown extension too.
    require.extensions[".js"] = (module, path) => {
      if (path.includes("node_modules") || !isEsModule(path)) return loadScript(module, path);
      const code = compiler.compile(readFileSync(path, "utf8"), `${path}.ts`);
      return Reflect.apply(Reflect.get(module, "_compile"), module, [code, path]);
    };
    // Last, since ts-node's resolver does not pass a name on to the one that it replaces.
    aliasPackages();
  }
  return require(file);
}

function isInModulePackage(path: string): boolean {
  const folder = dirname(path);
  const manifest = join(folder, "package.json");
  if (existsSync(manifest)) return JSON.parse(readFileSync(manifest, "utf8")).type === "module";
  return folder !== path && isInModulePackage(folder);
}

function isEsModule(file: string): boolean {
  return /\.m[jt]s$/.test(file) || (/\.[jt]s$/.test(file) && isInModulePackage(file));
}

/** Like loadUserCode, but an ES module stays one, and so keeps import.meta and top-level await. */
export async function importUserCode(file: string): Promise<Record<string, unknown>> {
  if (file.endsWith("ts") && !isEsModule(file)) return loadUserCode(file);
  aliasPackages();
  const base = require.resolve("../plugins");
  registerHooks(pathToFileURL(require.resolve("./module-hooks.mjs")), {
    data: { base, names: Object.keys(require(base)) },
  });
  // Compiled to CommonJS, an import() in this file would turn into require().
  return require("./module-hooks.mjs").importModule(pathToFileURL(file).href);
}
