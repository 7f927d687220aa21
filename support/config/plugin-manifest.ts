import { existsSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { isObject, type Json, type JsonObject, tagged } from "../../world/plugin/protocol";
import { ROLE_NAMES, type Role } from "../../world/plugin/roles";
import { parseExactJson } from "./exact-json";
import { type Manifest, readManifest } from "./manifest";
import { manifestFile, type Options } from "./options";
import { isEntryPointName } from "./plugin-target";
import { readTextFile, shortPath } from "./text-file";

export interface PluginManifest extends Manifest {
  plugin_class: string;
  role?: Role;
  init_kwargs?: JsonObject;
  sample_contracts?: Json[];
  skip_apply?: boolean;
  skip?: Record<string, string>;
  /** Where its relative paths start. */
  folder: string;
}

/** The target's plugin.json. A target that names a class stands for a manifest that says no more than that. */
export function readPluginManifest(options: Options): PluginManifest {
  const { target } = options;
  if (!target)
    throw new Error(
      "Name the plugin to check: module:Class, file.py:Class, file.ts:Class, an entry point, or a folder with a plugin.json.",
    );
  const file = manifestFile(options);
  // An entry point often has the name of its package's folder.
  if (!file || (isEntryPointName(target) && !/\.json$/i.test(target) && !existsSync(file)))
    return { plugin_class: target, folder: process.cwd() };
  const manifest = readManifest<PluginManifest>("plugin", file);
  const { init_kwargs, sample_contracts } = parseExactJson(readTextFile(file, 1)) as Partial<PluginManifest>;
  return { ...manifest, init_kwargs, sample_contracts, folder: dirname(file) };
}

export function roleOf({ role }: Options, manifest: PluginManifest): Role | undefined {
  if (role === undefined) return manifest.role;
  const known = ROLE_NAMES.find((name) => name === role.toLowerCase().replace("-", "_"));
  if (!known) throw new Error(`--role must be one of ${ROLE_NAMES.join(", ")}, not "${role}".`);
  return known;
}

/** init_kwargs, in which each {"$path": "..."} has become an absolute path. */
export function constructorOptions({ init_kwargs = {}, folder }: PluginManifest): JsonObject {
  return JSON.parse(JSON.stringify(init_kwargs), (_key, value) => {
    if (!isObject(value) || typeof value.$path !== "string") return value;
    const path = resolve(folder, value.$path);
    if (!existsSync(path)) throw new Error(`init_kwargs names the path ${shortPath(path)}, which does not exist.`);
    return tagged("path", path);
  });
}

/** Advice for a constructor that fails, if an argument looks like a path that it cannot find. */
export function relativePathHint({ init_kwargs = {}, folder }: PluginManifest): string | undefined {
  const isRelativePath = (value: Json) =>
    typeof value === "string" && value && !isAbsolute(value) && existsSync(resolve(folder, value));
  const [name, value] = Object.entries(init_kwargs).find(([, each]) => isRelativePath(each)) ?? [];
  return name && `The plugin runs in a scratch folder. If ${name} is a path, write it as {"$path": "${value}"}.`;
}
