import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { milliseconds, variable } from "./variables";

export type SubjectKind = "stack" | "plugin";

/** What Cucumber's own flags narrow a run to. */
export interface Narrowing {
  tags?: string;
  names: string[];
  shard?: string;
  /** Feature files or folders, each with optional line numbers: features/stack/core.feature:12. */
  places: string[];
}

/** What a run was asked to do. Stock cucumber-js has no flags of ours, so there it is variables alone. */
export interface Options {
  kind: SubjectKind;
  /** The stack's folder or the plugin's TARGET, as it was typed. */
  target?: string;
  /** Set by the stackproof command, which knows its own flags. */
  narrowing?: Narrowing;
  format?: "ndjson" | "pretty";
  timeout?: string;
  out?: string;
  start?: boolean;
  startTimeout?: string;
  role?: string;
  contract?: string[];
  apply?: boolean;
  python?: string;
}

export function optionsFromVariables(): Options {
  const plugin = variable("FLUID_PLUGIN_PATH");
  return plugin ? { kind: "plugin", target: plugin } : { kind: "stack", target: variable("IDP_STACK_PATH") };
}

export function timeoutOf(options: Options): number {
  return milliseconds("--timeout", options.timeout, "IDP_TIMEOUT_MS", 10_000);
}

/** Where the manifest is, or would be, when the target is a folder or a JSON file. */
export function manifestFile({ kind, target }: Options): string | undefined {
  if (!target) return undefined;
  const isFolder = statSync(target, { throwIfNoEntry: false })?.isDirectory();
  if (isFolder) return resolve(target, `${kind}.json`);
  return /\.json$/i.test(target) ? resolve(target) : undefined;
}

/** The folder whose features/ and steps/ add the user's own rules. */
export function ownFolder(options: Options): string | undefined {
  const file = manifestFile(options);
  return file && dirname(file);
}

/** Where the user's own steps are, if any are loaded. A steps folder without features beside it belongs to something else. */
export function ownStepsFolder(options: Options): string | undefined {
  const own = ownFolder(options);
  return own && existsSync(join(own, "features")) ? join(own, "steps") : undefined;
}
