import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { shellWord } from "../../world/text";
import { packageFile } from "../package";
import { stackproof } from "../subjects/command";

type Files = Record<string, string>;

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

/** A file of ours as seen from the new folder, and through pnpm's link rather than its versioned store. */
function fromFolder(folder: string, file: string): string {
  const path = relative(folder, packageFile(file))
    .replaceAll(sep, "/")
    .replace(/\.pnpm\/[^/]+\/node_modules\//, "");
  return path.startsWith(".") ? path : `./${path}`;
}

function stackFiles(folder: string): Files {
  const [, language = "", framework = ""] = /stacks\/([^/]+)\/([^/]+)\/rest$/.exec(folder.replaceAll(sep, "/")) ?? [];
  const template = (name: string) => readFileSync(packageFile("templates/stack", name), "utf8");
  return {
    "stack.json": json({
      $schema: fromFolder(folder, "schemas/stack.schema.json"),
      language,
      framework,
      interface: "rest",
      contractProfiles: ["core", "operational"],
      capabilities: { status: { enabled: false }, auth: { enabled: false }, ui: { enabled: false } },
      run: { web: "your-web-server", bff: "your-bff-server" },
    }),
    Makefile: template("Makefile").replace("{{command}}", () => fromFolder(folder, "bin/stackproof.js")),
    "moon.yml": template("moon.yml"),
  };
}

function pluginFiles(folder: string, target: string): Files {
  return { "plugin.json": json({ $schema: fromFolder(folder, "schemas/plugin.schema.json"), plugin_class: target }) };
}

function writeNew(file: string, content: string): boolean {
  try {
    writeFileSync(file, content, { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

export function init(dir: string, plugin?: string | true): void {
  mkdirSync(dir, { recursive: true });
  const folder = realpathSync(dir);
  const files = plugin
    ? pluginFiles(folder, plugin === true ? "your_package.plugin:YourPlugin" : plugin)
    : stackFiles(folder);
  for (const [name, content] of Object.entries(files)) {
    const file = join(dir, name);
    console.log(writeNew(file, content) ? `Wrote ${file}` : `Kept  ${file}, which exists already`);
  }
  const next = plugin
    ? `${plugin === true ? 'With your class under "plugin_class" in plugin.json, check' : "Check"} it:\n  ${stackproof()} plugin ${shellWord(dir)}`
    : `With your two start commands under "run" in stack.json, check the stack:\n  make -C ${shellWord(dir)} check-contract`;
  console.log(`\n${next}`);
}
