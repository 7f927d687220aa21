import type { Group } from "./record";
import type { ScenarioResult, Status } from "./results";

export type Verdict = "conformant" | "partial" | "nonconformant";
/** "error" is no verdict: the run could not say. */
export type Outcome = Verdict | "error";

export function count(scenarios: ScenarioResult[], ...statuses: Status[]): number {
  return scenarios.filter(({ status }) => statuses.includes(status)).length;
}

export function isClaimed({ cause }: ScenarioResult): boolean {
  return cause !== "unclaimed" && cause !== "later-version";
}

export function countsForVerdict(scenario: ScenarioResult): boolean {
  return isClaimed(scenario) && !scenario.excused;
}

/** Whether a scenario was claimed or asked for, and is neither proved nor excused. */
export function isOwed(scenario: ScenarioResult): boolean {
  return countsForVerdict(scenario) && scenario.status !== "passed";
}

export function verdictOf(scenarios: ScenarioResult[]): Verdict {
  if (count(scenarios, "failed") > 0) return "nonconformant";
  return scenarios.some(isOwed) ? "partial" : "conformant";
}

export function checkedAnything(scenarios: ScenarioResult[]): boolean {
  return count(scenarios, "passed", "failed", "known-failure") > 0;
}

export function outcomeOf({
  scenarios,
  error,
  finished,
}: {
  scenarios: ScenarioResult[];
  error?: string;
  finished: boolean;
}): Outcome {
  return error !== undefined || !finished || !checkedAnything(scenarios) ? "error" : verdictOf(scenarios);
}

/** The batches that would apply to the subject, but were not claimed. */
export function unclaimedBatches(groups: Group[]): string[] {
  return groups.filter(({ kind, selected, gate }) => kind === "batch" && !selected && !gate).map(({ name }) => name);
}
