import { distance } from "fastest-levenshtein";
import { mismatches, pathName } from "../../world/schema";
import { packageFile } from "../package";
import { JsonFile } from "./json-file";
import type { SubjectKind } from "./options";

/** The fields that stack.json and plugin.json have in common. */
export interface Manifest {
  capabilityBatches?: string[];
  contractVersion?: string;
  knownFailures?: Record<string, string>;
}

interface Schema {
  properties?: Record<string, Schema>;
}

export function readManifest<T extends Manifest>(kind: SubjectKind, file: string): T {
  const json = new JsonFile(file, 1);
  const schemaFile = packageFile("schemas", `${kind}.schema.json`);
  const problems = [
    ...misspellings(require(schemaFile), json.value).map(({ path, meant }) => ({
      path,
      cause: `has a field "${path.at(-1)}"; did you mean "${meant}"?`,
      of: path.slice(0, -1),
    })),
    ...mismatches(schemaFile, json.value).map(({ path, expected, actual }) => ({
      path,
      cause: `must be ${expected}, but is ${actual}.`,
      of: path,
    })),
  ];
  if (problems.length === 0) return json.value as T;
  const lines = problems
    .slice(0, 10)
    .map(({ path, of, cause }) => `${json.placeOf(path)}: ${pathName(of, "the manifest")} ${cause}`);
  throw new Error(lines.join("\n"));
}

/**
 * Unknown fields are allowed, so a misspelt one would quietly drop a claim. A near miss of a known field that is
 * absent is therefore an error. Short names are left alone, since other real words lie too close to them.
 */
function misspellings(
  { properties = {} }: Schema,
  value: unknown,
  path: string[] = [],
): { path: string[]; meant: string }[] {
  if (typeof value !== "object" || value === null) return [];
  const bare = (name: string) => name.toLowerCase().replace(/[-_ ]/g, "");
  const absent = Object.keys(properties).filter((known) => !(known in value));
  return Object.entries(value).flatMap(([name, inner]) => {
    if (Object.hasOwn(properties, name)) return misspellings(properties[name] ?? {}, inner, [...path, name]);
    const meant = absent.find(
      (known) => distance(bare(known), bare(name)) <= (known.length >= 10 || known === "enabled" ? 2 : 0),
    );
    return meant ? [{ path: [...path, name], meant }] : [];
  });
}
