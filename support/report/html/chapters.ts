import type { Feature, GherkinDocument, Pickle, Rule, Scenario } from "@cucumber/messages";
import type { SubjectKind } from "../../config/options";
import type { GroupKind } from "../../config/specification";
import type { ScenarioResult } from "../results";
import type { RunReport } from "../run-report";
import { titleOf } from "../wording";
import type { Specification } from "./specification";

/** A scenario of the specification, with what each run made of it. */
export interface Entry {
  id: string;
  title: string;
  description: string;
  rule?: Rule;
  pickle: Pickle;
  /** One for each of the pickle's steps. */
  keywords: string[];
  results: Map<RunReport, ScenarioResult>;
}

/** A feature of the specification. */
export interface Chapter {
  id: string;
  subjectKind: SubjectKind;
  group: string;
  groupKind: GroupKind;
  feature: Feature;
  description: string;
  entries: Entry[];
  /** The text of each payload schema that its steps name. */
  schemas: Map<string, string>;
}

const GROUP_ORDER: GroupKind[] = ["profile", "batch", "own"];

export const SCHEMA_NAME = /"([^"]+\.schema\.json)"/;

/** Joins specifications into one. Scenarios are the same where their names and steps are. */
export function chaptersOf(specifications: Specification[]): Chapter[] {
  const chapters = new Map<string, Chapter>();
  const entries = new Map<string, Entry>();
  const idFor = uniqueIds();
  for (const { kind: subjectKind, run, documents, scenarios, schemas } of specifications) {
    const { sources, keywords } = indexOf(documents);
    const keyFor = numberedRepeats();
    for (const scenario of scenarios) {
      const { group, kind: groupKind, pickle, result } = scenario;
      const source = sources.get(pickle.astNodeIds[0] ?? "");
      if (!source) continue;
      const { feature, rule } = source;
      const chapterKey = JSON.stringify([subjectKind, group, feature.name]);
      const chapter: Chapter = chapters.get(chapterKey) ?? {
        id: idFor(group),
        subjectKind,
        group,
        groupKind,
        feature,
        description: prose(feature, ...feature.children.map(({ background }) => background)),
        entries: [],
        schemas: new Map(),
      };
      chapters.set(chapterKey, chapter);

      const steps = pickle.steps.map(({ text, argument }) => [text, argument]);
      const key = keyFor(chapterKey + JSON.stringify([pickle.name, steps]));
      const row = pickle.astNodeIds[1];
      const examples = source.scenario.examples.find(({ tableBody }) => tableBody.some(({ id }) => id === row));
      const entry: Entry = entries.get(key) ?? {
        id: idFor(group, pickle.name),
        title: titleOf(scenario),
        description: prose(source.scenario, examples),
        rule,
        pickle,
        keywords: pickle.steps.map(({ astNodeIds }) => keywords.get(astNodeIds[0] ?? "") ?? "*"),
        results: new Map(),
      };
      if (!entries.has(key)) chapter.entries.push(entry);
      entries.set(key, entry);
      // Where subjects fill a <placeholder> differently, it stays as the feature has it.
      if (entry.title !== titleOf(scenario)) entry.title = pickle.name;
      if (run && result) entry.results.set(run, result);

      for (const name of pickle.steps.flatMap(({ text }) => SCHEMA_NAME.exec(text)?.[1] ?? []))
        if (schemas[name] && !chapter.schemas.has(name)) chapter.schemas.set(name, schemas[name]);
    }
  }
  return [...chapters.values()].sort((a, b) => GROUP_ORDER.indexOf(a.groupKind) - GROUP_ORDER.indexOf(b.groupKind));
}

function indexOf(documents: GherkinDocument[]) {
  const sources = new Map<string, { feature: Feature; rule?: Rule; scenario: Scenario }>();
  const keywords = new Map<string, string>();
  for (const feature of documents.flatMap((document) => document.feature ?? []))
    for (const child of feature.children)
      for (const { scenario, background } of child.rule?.children ?? [child]) {
        if (scenario) sources.set(scenario.id, { feature, rule: child.rule, scenario });
        for (const { id, keyword } of (scenario ?? background)?.steps ?? []) keywords.set(id, keyword.trim());
      }
  return { sources, keywords };
}

function prose(...parts: ({ description: string } | undefined)[]): string {
  return parts.flatMap((part) => part?.description || []).join("\n\n");
}

/** Returns each text as it is the first time, and with a number from then on. */
function numberedRepeats(): (text: string) => string {
  const seen = new Map<string, number>();
  return (text) => {
    const times = (seen.get(text) ?? 0) + 1;
    seen.set(text, times);
    return times === 1 ? text : `${text}~${times}`;
  };
}

/** Ids come from names alone, so that a link still works in the next report. */
function uniqueIds(): (...names: string[]) => string {
  const unique = numberedRepeats();
  const slug = (name: string) =>
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "-";
  return (...names) => unique(names.map(slug).join(":"));
}
