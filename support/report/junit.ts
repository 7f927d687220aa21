import type { ScenarioResult } from "./results";
import { groupsOf, nameOf, type RunReport } from "./run-report";
import { render } from "./templates";
import { count, isClaimed } from "./verdict";
import { failureText, titleOf } from "./wording";

const seconds = (ms: number) => (ms / 1000).toFixed(3);

// CI systems add up the files of all shards, so each lists its own share alone.
const isListed = (scenario: ScenarioResult) => isClaimed(scenario) && scenario.cause !== "other-shard";

function totals(scenarios: ScenarioResult[]) {
  return {
    tests: scenarios.length,
    failures: count(scenarios, "failed"),
    skipped: count(scenarios, "skipped", "known-failure", "not-run"),
    time: seconds(scenarios.reduce((sum, { durationMs }) => sum + durationMs, 0)),
  };
}

function testCase(scenario: ScenarioResult) {
  const { status, reason, failure, pickle, durationMs } = scenario;
  return {
    name: titleOf(scenario),
    file: pickle.uri,
    time: seconds(durationMs),
    status,
    message: status === "known-failure" ? `Known failure: ${reason}` : (failure?.message ?? reason),
    details: failure && failureText(failure),
  };
}

export function junit(run: RunReport): string {
  const suites = groupsOf(run)
    .map(({ name, members }) => ({ name, listed: members.filter(isListed) }))
    .filter(({ listed }) => listed.length > 0)
    .map(({ name, listed }) => ({ name, ...totals(listed), cases: listed.map(testCase) }));
  return render("junit", { name: nameOf(run), ...totals(run.scenarios.filter(isListed)), error: run.error, suites });
}
