import { isDeepStrictEqual } from "node:util";
import type { Shard } from "../config/narrowing";
import type { RunRecord } from "./record";
import type { RunReport } from "./run-report";
import { checkedAnything } from "./verdict";

type Part = RunReport & { record: RunRecord & { shard: Shard } };

/** What the shards of one run agree on, besides their subject. */
const ASPECTS: Record<string, (part: Part) => unknown> = {
  "number of shards": ({ record }) => record.shard.total,
  "contract version": ({ record }) => record.contractVersion,
  "suite version": ({ record }) => record.suiteVersion,
  specification: ({ record, scenarios }) => [
    record.schemas,
    scenarios.map(({ name, pickle }) => [name, pickle.steps.map(({ text, argument }) => [text, argument])]),
  ],
  // What one shard runs, the others leave to it.
  "selection of scenarios": ({ record }) =>
    Object.values(record.scenarios).map(({ omission, knownFailure }) => [
      omission?.cause ?? "other-shard",
      knownFailure,
    ]),
};

const isPart = (run: RunReport): run is Part => run.record?.shard !== undefined && run.record.shard.total > 1;

/** Each shard may have servers of its own, so addresses don't count, nor the name that one gives a stack without a path. */
function traitsOf({ record: { subject } }: Part): Record<string, string | undefined> {
  const facts = Object.entries(subject.facts).filter(([, fact]) => !fact.includes("://"));
  return { name: subject.path && subject.name, ...Object.fromEntries(facts), kind: subject.kind };
}

/** The runs in their given order, with the shards of each subject as one. */
export function mergeShards(runs: RunReport[]): RunReport[] {
  const parts = runs.filter(isPart);
  return runs.flatMap((run) => {
    if (!isPart(run)) return run;
    const own = parts.filter((part) => isDeepStrictEqual(traitsOf(part), traitsOf(run)));
    const foreign = parts.filter((part) => !own.includes(part));
    return own[0] === run ? merge(run, own, foreign) : [];
  });
}

function merge(first: Part, parts: Part[], foreign: Part[]): RunReport {
  const { total } = first.record.shard;
  const problems: string[] = [];
  const byIndex = new Map<number, Part>();
  for (const part of parts) {
    const { index } = part.record.shard;
    const [aspect] = Object.entries(ASPECTS).find(([, of]) => !isDeepStrictEqual(of(part), of(first))) ?? [];
    const twin = byIndex.get(index);
    if (aspect) problems.push(`${part.file} is not of the same run as ${first.file}: its ${aspect} differs.`);
    else if (twin) problems.push(`Shard ${index}/${total} is given twice: as ${twin.file} and as ${part.file}.`);
    else byIndex.set(index, part);
  }
  problems.push(...missing(first, byIndex, foreign));

  const accepted = [...byIndex.values()];
  const scenarios = first.scenarios.map(
    (scenario, position) =>
      accepted.map((part) => part.scenarios[position]).find((each) => each?.cause !== "other-shard") ?? scenario,
  );
  // A shard whose whole share was empty or skipped checked nothing, but the run as a whole did.
  const wasIdle = (part: Part) =>
    !checkedAnything(part.scenarios) && part.scenarios.every(({ cause }) => cause !== "unfinished");
  for (const part of accepted)
    if (part.error && !(wasIdle(part) && checkedAnything(scenarios)))
      problems.push(`Shard ${part.record.shard.index}/${total}: ${part.error}`);

  return {
    file: parts.map(({ file }) => file).join(", "),
    record: { ...first.record, shard: undefined },
    scenarios,
    documents: accepted.flatMap(({ documents }) => documents),
    error: problems.join("\n") || undefined,
    finished: true,
    startedAt: accepted.flatMap(({ startedAt }) => startedAt ?? []).sort((a, b) => Number(a) - Number(b))[0],
    durationMs: accepted.reduce((sum, { durationMs }) => sum + durationMs, 0),
  };
}

function missing(first: Part, present: Map<number, Part>, foreign: Part[]): string[] {
  const { total } = first.record.shard;
  const indexes = Array.from({ length: total }, (_, position) => position + 1).filter((index) => !present.has(index));
  return indexes.map((index) => {
    const lookalike = foreign.find(({ record }) => isDeepStrictEqual(record.shard, { index, total }));
    const hint = lookalike ? ` ${lookalike.file} is of another subject (${difference(lookalike, first)}).` : "";
    return `Shard ${index}/${total} is missing.${hint}`;
  });
}

function difference(part: Part, other: Part): string {
  const [its, others] = [traitsOf(part), traitsOf(other)];
  const traits = Object.keys({ ...its, ...others }).filter((trait) => its[trait] !== others[trait]);
  return traits.map((trait) => `${trait}: ${its[trait] ?? "none"}`).join("; ");
}
