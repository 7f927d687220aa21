import { basename, resolve } from "node:path";
import { mask } from "../../world/secrets";
import { shellWord } from "../../world/text";
import type { Options } from "../config/options";
import { shortPath } from "../config/text-file";
import { variable } from "../config/variables";
import { packageFile } from "../package";

/** Under make -C, the reader stands in another folder than this process does. */
export function pathForReader(path: string): string {
  return variable("MAKELEVEL") ? resolve(path) : shortPath(resolve(path));
}

/** The stackproof command, in a form that works where it was just called from. */
export function stackproof(): string {
  if (basename(process.argv[1] ?? "") !== "stackproof")
    return `node ${shellWord(pathForReader(packageFile("bin/stackproof.js")))}`;
  return variable("npm_command") || process.argv[1]?.includes("node_modules") ? "npx stackproof" : "stackproof";
}

export function assignments(variables: Record<string, string | undefined>): string[] {
  return Object.entries(variables).flatMap(([name, value]) => (value ? `${name}=${shellWord(mask(value))}` : []));
}

/** The command that repeats a run, through the interface that the user chose and with the variables that they set. */
export function repeatCommand(options: Options, variables: string[], args: string[]): string {
  const names = [...variables, "IDP_TIMEOUT_MS"];
  const inEffect = assignments(Object.fromEntries(names.map((name) => [name, variable(name)])));
  if (!options.narrowing) {
    const target = { [options.kind === "stack" ? "IDP_STACK_PATH" : "FLUID_PLUGIN_PATH"]: options.target };
    return [...assignments(target), ...inEffect, "npx cucumber-js"].join(" ");
  }
  const timeout = options.timeout ? ["--timeout", options.timeout] : [];
  return [...inEffect, stackproof(), ...[options.kind, ...args, ...timeout].map(shellWord)].join(" ");
}
