import { register as registerPaths } from "tsconfig-paths";

let ready = false;

/** Loads a user's TypeScript or JavaScript file, which needs neither a build nor an install of its own. */
export function loadUserCode(file: string): Record<string, unknown> {
  if (!ready) {
    ready = true;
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
    (require("ts-node") as typeof import("ts-node")).register({
      skipProject: true,
      transpileOnly: true,
      experimentalResolver: true,
      moduleTypes: { "/**/*": "cjs" },
      compilerOptions: { target: "es2023", module: "commonjs", moduleResolution: "bundler", esModuleInterop: true },
    });
  }
  return require(file);
}
