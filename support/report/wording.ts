import { describeFailure } from "../../world/rule";
import { printable } from "../../world/text";
import type { ScenarioResult, Status } from "./results";
import type { Standing } from "./run-report";
import { count, isClaimed } from "./verdict";

export const LABELS: Record<Status | Standing, string> = {
  passed: "Passed",
  failed: "Failed",
  "known-failure": "Known failure",
  skipped: "Skipped",
  "not-run": "Not run",
  conformant: "Conformant",
  partial: "Partial",
  nonconformant: "Nonconformant",
  error: "No verdict",
  unclaimed: "Not claimed",
};

/** Such as "12 passed, 0 failed, 1 skipped". */
export function tally(scenarios: ScenarioResult[]): string {
  const others = {
    skipped: count(scenarios, "skipped"),
    "known to fail": count(scenarios, "known-failure"),
    "claimed but not run": count(scenarios.filter(isClaimed), "not-run"),
  };
  return [
    `${count(scenarios, "passed")} passed`,
    `${count(scenarios, "failed")} failed`,
    ...Object.entries(others).flatMap(([label, number]) => (number > 0 ? `${number} ${label}` : [])),
  ].join(", ");
}

export function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** A line break in a name must not start a line that a CI system could read as a command. */
export function oneLine(text: string): string {
  return printable(text).replaceAll("\n", "\\n");
}

/** A scenario's name without its group. */
export function titleOf({ name, group }: Pick<ScenarioResult, "name" | "group">): string {
  return name.slice(group.length + 1);
}

/** All that a failure says, for the formats that have no layout. */
export function failureText(failure: NonNullable<ScenarioResult["failure"]>): string {
  const { rule, location, curl, rerun } = failure;
  return [`${rule} (${location})`, describeFailure(failure), curl && `request:  ${curl}`, `rerun:    ${rerun}`]
    .filter(Boolean)
    .join("\n");
}
