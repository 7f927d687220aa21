import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../package";
import { type Options, ownFolder } from "./options";
import type { Scenario } from "./specification";

function findSchema(options: Options, name: string): string | undefined {
  const own = ownFolder(options);
  // Ours come first, so that no file beside a manifest can loosen the contract.
  const folders = [
    packageFile("features", options.kind, "schemas"),
    ...(own ? [join(own, "features", "schemas")] : []),
  ];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** The file of a payload schema that a step names. */
export function schemaFile(options: Options, name: string): string {
  const file = findSchema(options, name);
  if (!file) throw new Error(`There is no schema "${name}". Put it in features/schemas beside the manifest.`);
  return file;
}

/** The schemas that the scenarios' steps name, so that a report can show them without the files. */
export function schemasOf(options: Options, scenarios: Scenario[]): Record<string, string> {
  const steps = scenarios.flatMap(({ pickle }) => pickle.steps);
  const names = new Set(steps.flatMap(({ text }) => /"([^"]+\.schema\.json)"/.exec(text)?.[1] ?? []));
  return Object.fromEntries(
    [...names].flatMap((name) => {
      const file = findSchema(options, name);
      return file ? [[name, readFileSync(file, "utf8")]] : [];
    }),
  );
}
