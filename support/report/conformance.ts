import { printable } from "../../world/text";
import type { ScenarioResult } from "./results";
import { groupsOf, type RunReport } from "./run-report";
import { count, isClaimed, outcomeOf } from "./verdict";

function counts(scenarios: ScenarioResult[]) {
  return {
    passed: count(scenarios, "passed"),
    failed: count(scenarios, "failed"),
    knownFailures: count(scenarios, "known-failure"),
    skipped: count(scenarios, "skipped"),
    notRun: count(scenarios.filter(isClaimed), "not-run"),
  };
}

/** As schemas/conformance.schema.json describes it. Within a format, fields may be added but never changed. */
export function conformance(run: RunReport): string {
  const { record, scenarios, error, startedAt, durationMs } = run;
  const statement = {
    format: 1,
    subject: record?.subject,
    suiteVersion: record?.suiteVersion,
    contractVersion: record?.contractVersion,
    shard: record?.shard,
    startedAt,
    durationMs,
    verdict: outcomeOf(run),
    error,
    counts: counts(scenarios),
    profiles: groupsOf(run).map(({ name, kind, standing, gate, members }) => ({
      name,
      kind,
      result: standing,
      reason: gate,
      counts: counts(members),
    })),
    scenarios: scenarios.map(({ name, group, since, status, cause, reason, excused, failure, durationMs }) => ({
      name,
      profile: group,
      since,
      result: status,
      cause,
      reason,
      excused,
      failure,
      durationMs,
    })),
  };
  return `${printable(JSON.stringify(statement, null, 2))}\n`;
}
