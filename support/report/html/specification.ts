import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { type GherkinDocument, IdGenerator, SourceMediaType } from "@cucumber/messages";
import type { SubjectKind } from "../../config/options";
import { schemasOf } from "../../config/schemas";
import { describeScenario, type GroupKind, inReadingOrder, type Scenario } from "../../config/specification";
import { packageFile } from "../../package";
import type { ScenarioResult } from "../results";
import type { RunReport } from "../run-report";

/** What the contract says to one kind of subject, with the results of a run if there was one. */
export interface Specification {
  kind: SubjectKind;
  run?: RunReport;
  documents: GherkinDocument[];
  scenarios: (Pick<Scenario, "name" | "group" | "pickle"> & { kind: GroupKind; result?: ScenarioResult })[];
  schemas: Record<string, string>;
}

/** Each run brings the specification that it was held to. Where none got that far, it is this release's. */
export function specificationsOf(runs: RunReport[]): Specification[] {
  const brought = runs.flatMap(broughtBy);
  if (brought.length > 0) return brought;
  const kinds = runs.flatMap(({ record }) => record?.subject.kind ?? []);
  return (["stack", "plugin"] as const).filter((kind) => kinds.length === 0 || kinds.includes(kind)).map(packaged);
}

function broughtBy(run: RunReport): Specification | [] {
  const { record, documents } = run;
  if (!record || run.scenarios.length === 0) return [];
  const kinds = new Map(record.groups.map(({ name, kind }) => [name, kind]));
  const scenarios = run.scenarios.map((result) => ({ ...result, kind: kinds.get(result.group) ?? "own", result }));
  return { kind: record.subject.kind, run, documents, scenarios, schemas: record.schemas };
}

function packaged(kind: SubjectKind): Specification {
  const { generateMessages } = require("@cucumber/gherkin") as typeof import("@cucumber/gherkin");
  const folder = packageFile("features", kind);
  const options = { includeGherkinDocument: true, includePickles: true, newId: IdGenerator.incrementing() };
  const scenarios = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".feature"))
    .sort()
    .flatMap((name) => {
      const uri = relative(".", join(folder, name));
      const source = readFileSync(uri, "utf8");
      const [first, ...rest] = generateMessages(source, uri, SourceMediaType.TEXT_X_CUCUMBER_GHERKIN_PLAIN, options);
      const document = first?.gherkinDocument;
      return rest.flatMap(({ pickle }) => (pickle && document ? describeScenario(pickle, document, {}) : []));
    });
  const documents = [...new Set(scenarios.map(({ document }) => document))];
  return { kind, documents, scenarios: inReadingOrder(scenarios), schemas: schemasOf({ kind }, scenarios) };
}
