import type { Skip } from "../../world/evidence";
import type { Group, Omission, Planned } from "../report/record";
import type { Subject } from "../subjects/subject";
import type { Sieve } from "./narrowing";
import { compareVersions, featureTags, type GroupKind, newest, type Scenario } from "./specification";

/** What selection needs to know of a subject. */
export type Candidate = Pick<Subject, "identity" | "claims" | "unmet">;

export interface Selection {
  contractVersion: string;
  groups: Group[];
  /** Every scenario of the specification, by pickle id. */
  planned: Record<string, Planned>;
  /** What Cucumber is given. Those that `skipOf` names are reported as skipped. */
  chosen: Scenario[];
}

export function select(specification: Scenario[], subject: Candidate, sieve: Sieve): Selection {
  const contractVersion = pinnedVersion(specification, subject);
  const isInContract = ({ since }: Scenario) => !since || compareVersions(since, contractVersion) <= 0;
  const wanted = wantedGroups(specification, subject, sieve);
  checkEntries(specification, subject);

  const kept = new Set(sieve.keep(specification));
  const omissionOf = (scenario: Scenario): Omission | undefined => {
    if (!wanted.has(scenario.group))
      return { cause: "unclaimed", reason: `${scenario.group} was not claimed or asked for.` };
    if (!isInContract(scenario))
      return { cause: "later-version", reason: `It came with contract ${scenario.since}, after ${contractVersion}.` };
    const gate = gateOf(scenario, subject);
    if (gate) return { cause: "gated", reason: gate.reason };
    return kept.has(scenario) ? undefined : { cause: "narrowed", reason: `Left out by ${sieve.description}.` };
  };
  const omissions = new Map(specification.map((scenario) => [scenario, omissionOf(scenario)]));
  const total = sieve.shard?.total ?? 1;
  for (const [position, scenario] of specification.filter((each) => !omissions.get(each)).entries()) {
    const index = (position % total) + 1;
    if (index !== (sieve.shard?.index ?? 1))
      omissions.set(scenario, { cause: "other-shard", reason: `It belongs to shard ${index}/${total}.` });
  }

  const groups = [...new Set(specification.map(({ group }) => group))].map((name): Group => {
    const members = specification.filter(({ group }) => group === name);
    const gates = members.map((member) => gateOf(member, subject));
    const gate = gates.every(Boolean) ? gates[0]?.reason : undefined;
    return { name, kind: members[0]?.kind ?? "own", selected: wanted.has(name), gate };
  });
  const planned = specification.map((scenario): [string, Planned] => {
    const { name, group, since, pickle } = scenario;
    const knownFailure = entryFor(subject.claims.knownFailures, scenario);
    return [pickle.id, { name, group, since, omission: omissions.get(scenario), knownFailure }];
  });
  return {
    contractVersion,
    groups,
    planned: Object.fromEntries(planned),
    chosen: specification.filter((each) => !omissions.get(each)),
  };
}

/** A need on a feature shuts out the whole feature. */
function gateOf({ document }: Scenario, subject: Candidate): Skip | undefined {
  return featureTags(document)
    .map((tag) => subject.unmet(tag))
    .find(Boolean);
}

/** A need on a scenario, or an entry under `skip`, has that one scenario reported as skipped. */
export function skipOf(scenario: Scenario, subject: Candidate): Skip | undefined {
  const reason = entryFor(subject.claims.skips, scenario);
  return (
    scenario.tags.map((tag) => subject.unmet(tag)).find(Boolean) ?? (reason === undefined ? undefined : { reason })
  );
}

/** A manifest may name a scenario as it is reported, or as its feature file spells it. */
function spellings({ name, group, pickle }: Scenario): string[] {
  return [name, `${group}:${pickle.name}`, pickle.name];
}

function entryFor(entries: Record<string, string>, scenario: Scenario): string | undefined {
  const key = spellings(scenario).find((spelling) => Object.hasOwn(entries, spelling));
  return key && entries[key];
}

function checkEntries(specification: Scenario[], { claims }: Candidate): void {
  const names = new Set(specification.flatMap(spellings));
  for (const [field, entries] of Object.entries({ knownFailures: claims.knownFailures, skip: claims.skips })) {
    const stray = Object.keys(entries).find((name) => !names.has(name));
    if (stray === undefined) continue;
    const { closest } = require("fastest-levenshtein") as typeof import("fastest-levenshtein");
    const nearest = closest(
      stray,
      specification.map(({ name }) => name),
    );
    throw new Error(
      `The ${field} entry "${stray}" names no scenario of the suite. Remove it, or correct it: the nearest is "${nearest}".`,
    );
  }
}

function pinnedVersion(specification: Scenario[], { claims }: Candidate): string {
  const versions = specification.flatMap(({ since }) => since ?? []);
  const latest = newest(versions) ?? "1.0";
  const pinned = claims.contractVersion ?? latest;
  if (versions.every((version) => compareVersions(pinned, version) < 0)) {
    throw new Error(
      `contractVersion ${pinned} is older than any contract, and is not the version of Stackproof. Pin ${latest}.`,
    );
  }
  if (compareVersions(pinned, latest) <= 0) return pinned;
  throw new Error(
    `contractVersion ${pinned} is newer than this suite's contract, ${latest}. Upgrade Stackproof, or pin ${latest}.`,
  );
}

function wantedGroups(specification: Scenario[], { claims, identity }: Candidate, sieve: Sieve): Set<string> {
  const groupsWhere = (test: (scenario: Scenario) => boolean) => [
    ...new Set(specification.filter(test).map(({ group }) => group)),
  ];
  const ofKind = (kind: GroupKind) => groupsWhere((scenario) => scenario.kind === kind);
  const [profiles, batches] = [ofKind("profile"), ofKind("batch")];
  const own = ofKind("own").filter((group) => !profiles.includes(group) && !batches.includes(group));
  const known = `Known profiles: ${[...profiles, ...own].join(", ")}. Known batches: ${batches.join(", ")}.`;
  const among = (what: string, groups: string[]) => (name: string) => {
    const group = groups.find((each) => each.toLowerCase() === name.trim().toLowerCase());
    if (!group) throw new Error(`Unknown ${what} "${name}". ${known}`);
    return group;
  };

  const stray = sieve.askedTags.find(
    (tag) => !specification.some(({ tags, group }) => tags.includes(tag) || tag === `@${group}`),
  );
  if (stray) {
    const others =
      identity.kind === "stack"
        ? "\nPlugin scenarios run when FLUID_PLUGIN_PATH names a folder with a plugin.json."
        : "";
    throw new Error(
      `Unknown profile, batch or tag "${stray}" in --tags, where each name starts with @. ${known}${others}`,
    );
  }
  return new Set([
    ...(claims.profiles?.map(among("profile", [...profiles, ...own])) ??
      groupsWhere(({ tags }) => tags.includes("@required"))),
    ...claims.batches.map(among("batch", batches)),
    ...(claims.overridden ? [] : own),
    ...groupsWhere(({ group }) => sieve.askedTags.includes(`@${group}`)),
  ]);
}
