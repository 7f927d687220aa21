import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packageFile, suiteVersion } from "../../package";
import type { ScenarioResult, Status } from "../results";
import { nameOf, type RunReport, type Standing, standingOf } from "../run-report";
import { render } from "../templates";
import { count, countsForVerdict, isOwed, type Outcome, outcomeOf } from "../verdict";
import { duration, LABELS, tally } from "../wording";
import { enliven } from "./browser";
import { type Chapter, chaptersOf, type Entry } from "./chapters";
import { payloadOf } from "./payload";
import { specificationsOf } from "./specification";
import { schemaId, stepsOf } from "./steps";

const WORST_FIRST: (Status | Standing)[] = [
  "failed",
  "nonconformant",
  "error",
  "known-failure",
  "partial",
  "skipped",
  "passed",
  "conformant",
  "not-run",
  "unclaimed",
];

const MEANINGS: Record<Outcome, string> = {
  conformant: "All that was claimed or asked for ran and passed.",
  partial: "Nothing failed unexpectedly, but not all that was claimed or asked for is proved.",
  nonconformant: "It breaks the contract.",
  error: "The run could not say whether the contract is met.",
};

const worst = (states: (Status | Standing)[]) => WORST_FIRST.find((state) => states.includes(state));

/** The living documentation: one file that needs no other. */
export function page(runs: RunReport[]): string {
  const columns = runs.map((run, position) => columnOf(run, position, runs));
  const chapters = chaptersOf(specificationsOf(runs)).map((chapter) => chapterView(chapter, columns));
  const parts = (["stack", "plugin"] as const)
    .map((kind) => ({
      kind,
      title: { stack: "Stacks", plugin: "Plugins" }[kind],
      columns: columns.filter(({ run }) => run.record?.subject.kind === kind),
      chapters: chapters.filter(({ subjectKind }) => subjectKind === kind),
    }))
    .filter((part) => part.chapters.length > 0);
  const entries = parts.flatMap((part) => part.chapters).flatMap((chapter) => chapter.entries);
  const trials = entries.flatMap((entry) => entry.trials);

  const style = readFileSync(packageFile("templates/report/style.css"), "utf8").replaceAll("\r\n", "\n");
  const script = `(${enliven})();`;
  return render("page", {
    ...{ style, script, policy: policyFor(style, script), suiteVersion, columns, parts, entries },
    outcome: worst(columns.map(({ outcome }) => outcome)),
    failures: trials.filter(({ result }) => result.status === "failed"),
    unproved: unproved(trials),
    statuses: WORST_FIRST.filter((status) => trials.some(({ result }) => result.status === status)),
    tags: [...new Set(entries.flatMap(({ tags }) => tags))].sort(),
    ...{ labels: LABELS, duration, paragraphs },
  });
}

/** Nothing loads and nothing runs but our own style and script, even if some text were to get past the escaping. */
function policyFor(style: string, script: string): string {
  const hash = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return `default-src 'none'; img-src data:; style-src ${hash(style)}; script-src ${hash(script)}; base-uri 'none'; form-action 'none'`;
}

type Column = ReturnType<typeof columnOf>;

function columnOf(run: RunReport, position: number, runs: RunReport[]) {
  const { record, scenarios, startedAt, durationMs, file } = run;
  const outcome = outcomeOf(run);
  const facts = {
    ...record?.subject.facts,
    Contract: record?.contractVersion,
    Shard: record?.shard && `${record.shard.index} of ${record.shard.total}`,
    Started: startedAt?.toJSON()?.replace(/T(\d\d:\d\d).*/, " $1 UTC"),
    Took: durationMs > 0 && duration(durationMs),
    Messages: runs.length > 1 && file,
  };
  return {
    run,
    number: position + 1,
    name: distinctName(run, runs),
    outcome,
    meaning: MEANINGS[outcome],
    hasExcuses: scenarios.some(({ excused }) => excused),
    tally: scenarios.length > 0 && tally(scenarios),
    facts: Object.entries(facts).filter(([, fact]) => fact),
  };
}

/** Runs of one name are told apart by the shortest fact that does so, such as a plugin's runtime, or by number. */
function distinctName(run: RunReport, runs: RunReport[]): string {
  const namesakes = runs.filter((other) => nameOf(other) === nameOf(run));
  if (namesakes.length === 1) return nameOf(run);
  const [telling] = Object.keys(namesakes[0]?.record?.subject.facts ?? {})
    .map((fact) => namesakes.map(({ record }) => record?.subject.facts[fact]))
    .filter((values) => new Set(values).size === values.length)
    .sort((a, b) => a.join().length - b.join().length);
  const position = namesakes.indexOf(run);
  return `${nameOf(run)} (${telling?.[position] ?? position + 1})`;
}

function chapterView(chapter: Chapter, columns: Column[]) {
  const cells = columns.flatMap((column) => {
    const members = chapter.entries.flatMap(({ results }) => results.get(column.run) ?? []);
    return members.length > 0 ? cellOf(column, members) : [];
  });
  return {
    ...chapter,
    cells,
    standing: worst(cells.map(({ standing }) => standing)),
    tags: chapter.feature.tags.map(({ name }) => name),
    entries: chapter.entries.map((entry) => entryView(chapter, entry, columns)),
    payloads: [...chapter.schemas].map(([name, text]) => ({
      id: schemaId(chapter, name),
      name,
      text,
      ...payloadOf(text),
    })),
  };
}

/** How one run did in one feature. */
function cellOf(column: Column, members: ScenarioResult[]) {
  const counted = members.filter(countsForVerdict);
  const reasons = new Set(members.map(({ status, reason }) => status === "not-run" && reason));
  return {
    column,
    standing: standingOf(column.run, members),
    passed: count(members, "passed"),
    claimed: counted.length,
    shares: (["passed", "failed", "known-failure", "skipped"] as const).map((each) => [each, count(counted, each)]),
    /** Why none of it ran. */
    reason: reasons.size === 1 && [...reasons][0],
  };
}

function entryView(chapter: Chapter, entry: Entry, columns: Column[]) {
  const trials = columns.flatMap((column) => {
    const result = entry.results.get(column.run);
    const id = columns.length > 1 ? `${entry.id}@${column.number}` : entry.id;
    return result ? { id, column, result, ...stepsOf(chapter, entry, result) } : [];
  });
  const results = trials.map(({ result }) => result);
  const counted = results.filter(countsForVerdict);
  return {
    ...entry,
    trials,
    score: counted.length > 0 && `${count(counted, "passed")} of ${counted.length} passed`,
    status: worst((counted.length > 0 ? counted : results).map(({ status }) => status)),
    tags: [...new Set([`@${chapter.group}`, ...entry.pickle.tags.map(({ name }) => name)])],
    written: stepsOf(chapter, entry),
  };
}

type Trial = ReturnType<typeof entryView>["trials"][number];

/** What keeps a run from being conformant, failures apart. Scenarios that share a reason are told together. */
function unproved(trials: Trial[]): Trial[][] {
  const byReason = new Map<string, Trial[]>();
  for (const trial of trials.filter(({ result }) => isOwed(result) && result.status !== "failed")) {
    const key = JSON.stringify([trial.column.number, trial.result.status, trial.result.reason]);
    byReason.set(key, [...(byReason.get(key) ?? []), trial]);
  }
  return [...byReason.values()];
}

/** Gherkin keeps a description's indents and line ends. Only those before a list item mean something. */
function paragraphs(description: string): string[] {
  return description
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.trim().replace(/\s*\n\s*([-*] |\d+\. )?/g, (_, item) => (item ? `\n${item}` : " ")))
    .filter(Boolean);
}
