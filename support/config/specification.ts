import { resolve, sep } from "node:path";
import type { GherkinDocument, Pickle, RuleChild } from "@cucumber/messages";
import { packageFile } from "../package";

/** A profile, a batch, or a group of the user's own features. A feature's first tag is the name of its group. */
export type GroupKind = "profile" | "batch" | "own";

export interface Scenario {
  pickle: Pickle;
  document: GherkinDocument;
  /** As it is reported: "group:scenario". */
  name: string;
  group: string;
  kind: GroupKind;
  tags: string[];
  /** The contract version that introduced it. The user's own scenarios have none. */
  since?: string;
}

/** Tags that say something about a scenario, and so name no group. */
const MARKER = /^@(needs-.*|since-.*|web|bff|browser)$/;

export function featureTags(document: GherkinDocument): string[] {
  return document.feature?.tags.map(({ name }) => name) ?? [];
}

/** A feature's scenarios and backgrounds, with those inside its rules. */
export function childrenOf(document: GherkinDocument): RuleChild[] {
  return document.feature?.children.flatMap((child) => child.rule?.children ?? child) ?? [];
}

/** `placeholders` fill a name such as "mode is valid (<mode>)" with what the subject declares. */
export function describeScenario(
  pickle: Pickle,
  document: GherkinDocument,
  placeholders: Record<string, string>,
): Scenario {
  const tags = pickle.tags.map(({ name }) => name);
  const group =
    featureTags(document)
      .find((tag) => !MARKER.test(tag))
      ?.slice(1) ?? "custom";
  const isOurs = resolve(pickle.uri).startsWith(packageFile("features") + sep);
  const title = pickle.name.replace(/<(\w+)>/g, (placeholder, name) => placeholders[name] ?? placeholder);
  const versions = tags.flatMap((tag) => /^@since-(\d+\.\d+)$/.exec(tag)?.[1] ?? []);
  return {
    pickle,
    document,
    name: `${group}:${title}`,
    group,
    kind: !isOurs ? "own" : tags.includes("@batch") ? "batch" : "profile",
    tags,
    since: isOurs ? newest(versions) : undefined,
  };
}

/** Patch steps change no rule, so they don't count. */
export function compareVersions(a: string, b: string): number {
  const [[aMajor = 0, aMinor = 0], [bMajor = 0, bMinor = 0]] = [a.split(".").map(Number), b.split(".").map(Number)];
  return aMajor - bMajor || aMinor - bMinor;
}

export function newest(versions: string[]): string | undefined {
  return versions.toSorted(compareVersions).at(-1);
}

/** Required profiles, other profiles, batches, then the user's own. Within each, the order stays as it is. */
export function inReadingOrder(scenarios: Scenario[]): Scenario[] {
  const rank = ({ kind, tags }: Scenario) => ({ profile: tags.includes("@required") ? 0 : 1, batch: 2, own: 3 })[kind];
  return scenarios.toSorted((a, b) => rank(a) - rank(b));
}
