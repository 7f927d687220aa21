import type { Results, ScenarioResult } from "./results";
import { checkedAnything, count, type Outcome, outcomeOf, verdictOf } from "./verdict";

/** One run as the files tell of it: a live one, a stored one, or the shards of one together. */
export interface RunReport
  extends Pick<Results, "record" | "scenarios" | "documents" | "error" | "finished" | "startedAt" | "durationMs"> {
  /** The messages that it was read from. */
  file?: string;
}

/** How a subject stands in one profile or batch. */
export type Standing = Outcome | "not-run" | "unclaimed";

export function nameOf({ record, file }: RunReport): string {
  return record?.subject.name ?? file ?? "";
}

export function standingOf(run: RunReport, members: ScenarioResult[]): Standing {
  if (members.every(({ cause }) => cause === "unclaimed")) return "unclaimed";
  // In a run without a verdict a failure still stands, but nothing is proved.
  if (outcomeOf(run) === "error" && count(members, "failed") === 0) return "error";
  return checkedAnything(members) ? verdictOf(members) : "not-run";
}

export function groupsOf(run: RunReport) {
  const { record, scenarios } = run;
  return (record?.groups ?? []).map((group) => {
    const members = scenarios.filter((scenario) => scenario.group === group.name);
    return { ...group, members, standing: standingOf(run, members) };
  });
}
