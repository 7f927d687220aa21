import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { LOCAL_CONTRACT, MINIMAL_CONTRACT } from "../../plugins/fixtures";
import type { Sample } from "../../world/plugin/process";
import { isObject, type Json } from "../../world/plugin/protocol";
import { packageFile } from "../package";
import { parseExactJson } from "./exact-json";
import { DEEPEST_NESTING, JsonFile } from "./json-file";
import { readTextFile, shortPath } from "./text-file";

const LARGEST_MIB = 5;

export const FIXTURES: Sample[] = Object.entries({ MINIMAL_CONTRACT, LOCAL_CONTRACT }).map(([name, contract]) => ({
  name,
  contract: contract as Json,
}));

/** Samples from inline contracts, and from the names of fixtures, files and globs, which are read from `folder`. */
export function readSamples(entries: Json[], folder: string): Sample[] {
  const samples = entries.flatMap((entry, index) =>
    typeof entry === "string" ? findContracts(entry, folder) : { name: `sample_contracts[${index}]`, contract: entry },
  );
  return [...new Map(samples.map((sample) => [sample.name, sample])).values()];
}

/** A feature may also name the contracts that come with the specification. */
export function findStepContracts(name: string, folder: string): Sample[] {
  const ours = packageFile("features", "plugin", name);
  return name.startsWith("awkward/") && existsSync(ours)
    ? [{ ...readContract(ours), name }]
    : findContracts(name, folder);
}

export function parseContract(yaml: string, name: string): Json {
  return asContract((require("./yaml-file") as typeof import("./yaml-file")).parseYaml(yaml, name), name);
}

function findContracts(entry: string, folder: string): Sample[] {
  const fixture = FIXTURES.find(({ name }) => [entry, `${entry}_CONTRACT`].some((each) => each.toUpperCase() === name));
  if (fixture) return [fixture];
  const path = resolve(folder, entry);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error(`${shortPath(path)} is a folder. Name its contracts: "${entry}/*.yaml".`);
  if (stats) return [readContract(path)];
  const { globSync } = require("tinyglobby") as typeof import("tinyglobby");
  const files = globSync(entry, { cwd: folder, absolute: true, ignore: ["**/node_modules/**"] });
  if (files.length > 0) return files.sort().map(readContract);
  const fixtures = FIXTURES.map(({ name }) => name).join(", ");
  throw new Error(`The contract "${entry}" matches no file in ${resolve(folder)}, and is no fixture (${fixtures}).`);
}

function readContract(file: string): Sample {
  const name = shortPath(file);
  const text = readTextFile(file, LARGEST_MIB);
  if (!/\.json$/i.test(file)) return { name, contract: parseContract(text, name) };
  // JsonFile is slow over thousands of files, so it reads only those in which it has a fault to place.
  if (!isSoundJson(text)) new JsonFile(file, LARGEST_MIB);
  return { name, contract: asContract(parseExactJson(text), name) };
}

function isSoundJson(text: string): boolean {
  const fits = (value: unknown, levels: number): boolean =>
    typeof value !== "object" || !value || (levels > 0 && Object.values(value).every((each) => fits(each, levels - 1)));
  try {
    return fits(JSON.parse(text), DEEPEST_NESTING);
  } catch {
    return false;
  }
}

function asContract(value: Json, name: string): Json {
  if (value === null) throw new Error(`${name} is empty.`);
  if (isObject(value) && (value.$as ?? "pairs") === "pairs") return value;
  const found = Array.isArray(value) ? "a list" : "a single value";
  throw new Error(`${name} is not a contract: it holds ${found}, not a mapping of fields.`);
}
