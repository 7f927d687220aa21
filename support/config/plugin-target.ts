import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "../../world/plugin/bridge";
import type { Launch } from "../../world/plugin/process";
import type { Source } from "../../world/plugin/protocol";
import { packageFile } from "../package";
import { shortPath } from "./text-file";
import { variable } from "./variables";

const FILE = /^(.+\.(?:py|[cm]?[jt]s))(?::([^:\\/]+))?$/;
const MODULE = /^([^\s:\\/]+):([^\s:\\/]+)$/;

export function isEntryPointName(target: string): boolean {
  return /^\w[\w.-]*$/.test(target) && !FILE.test(target);
}

/** Which bridge runs a target, and what it loads. Relative paths start at `folder`. */
export function resolveTarget(
  target: string,
  folder: string,
  python?: string,
): Pick<Launch, "language" | "command" | "source" | "searchPath"> {
  const source = sourceOf(target, folder);
  if ("file" in source && !source.file.endsWith(".py"))
    return { language: "node", command: nodeCommand(), source, searchPath: [] };
  const searchPath = [...new Set([folder, process.cwd()])].flatMap((each) => [each, join(each, "src")]);
  return { language: "python", command: pythonCommand(python), source, searchPath };
}

function sourceOf(target: string, folder: string): Source {
  const [, file, exported] = FILE.exec(target) ?? [];
  if (file) {
    const path = resolve(folder, file);
    if (!existsSync(path)) throw new Error(`The plugin's file ${shortPath(path)} does not exist.`);
    return { file: path, attribute: exported };
  }
  const [, module, attribute] = MODULE.exec(target) ?? [];
  if (module && attribute) return { module, attribute };
  if (isEntryPointName(target)) return { entryPoint: target };
  throw new Error(
    `"${target}" is no folder with a plugin.json, and has none of the forms module:Class, file.py:Class and file.ts:Class.`,
  );
}

function nodeCommand(): Command {
  const bridge = require.resolve("../../world/plugin/bridges/node");
  const compiler = bridge.endsWith(".ts") ? ["--require", require.resolve("ts-node/register")] : [];
  return {
    file: process.execPath,
    args: ["--trace-sigint", ...compiler, bridge],
    env: { TS_NODE_PROJECT: compiler.length > 0 ? packageFile("tsconfig.json") : "" },
  };
}

function pythonCommand(given?: string): Command {
  const which = require("which") as typeof import("which");
  const environment = variable("VIRTUAL_ENV");
  const inEnvironment = environment && join(environment, process.platform === "win32" ? "Scripts" : "bin", "python");
  const wanted = given || inEnvironment;
  const names = wanted ? [wanted] : process.platform === "win32" ? ["python"] : ["python3", "python"];
  const file = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!file)
    throw new Error(
      `Python was not found as ${names.join(" or ")}. Activate the plugin's virtual environment, or give --python.`,
    );
  return {
    file: resolve(file),
    args: [packageFile("world/plugin/bridges/python.py")],
    env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONUNBUFFERED: "1", PYTHONIOENCODING: "utf-8:backslashreplace" },
  };
}
