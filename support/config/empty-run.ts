import type { Subject } from "../subjects/subject";
import type { Sieve } from "./narrowing";
import type { Selection } from "./selection";
import type { Scenario } from "./specification";

export function nothingChecked(reasons: string[]): string {
  return ["Nothing was checked.", ...new Set(reasons)].join("\n");
}

/** Why a selection holds no scenario, with a command that would work. */
export function whyEmpty(
  specification: Scenario[],
  { planned, groups }: Selection,
  sieve: Sieve,
  { command }: Subject,
): string {
  const matching = sieve.keep(specification);
  if (matching.length === 0)
    return nothingChecked([
      `No scenario matches ${sieve.description}.`,
      `This would check all that is claimed: ${command}`,
    ]);
  const omitted = matching.flatMap(({ pickle, group }) => {
    const { omission } = planned[pickle.id] ?? {};
    return omission ? { group, ...omission } : [];
  });
  const claimed = omitted.filter(({ cause }) => cause !== "unclaimed");
  const reasons = claimed.map(({ cause, group, reason }) => {
    if (cause === "other-shard") return "There are fewer scenarios than shards.";
    // The advice in a gate is a command without flags.
    return `${group}: ${reason}${reason.endsWith(command) ? ` --tags @${group}` : ""}`;
  });
  const possible = groups.filter(({ gate }) => !gate).map(({ name }) => name);
  const suggestion = possible.find((name) => omitted.some(({ group }) => group === name)) ?? possible[0];
  return nothingChecked([
    ...(claimed.length > 0 ? reasons : ["No claimed profile or batch has a scenario to run."]),
    `This would run: ${command} --tags @${suggestion}`,
  ]);
}
