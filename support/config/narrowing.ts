import { resolve, sep } from "node:path";
import { parse } from "@cucumber/tag-expressions";
import { messageOf } from "../../world/rule";
import type { Narrowing } from "./options";
import { childrenOf, type Scenario } from "./specification";

export interface Shard {
  index: number;
  total: number;
}

export interface Sieve {
  /** The tags that the expression asks for by name: those that stand under no "not". */
  askedTags: string[];
  shard?: Shard;
  /** The flags that `keep` goes by, as they would be typed. */
  description: string;
  keep(scenarios: Scenario[]): Scenario[];
}

export function createSieve({ tags = "", names, shard, places }: Narrowing): Sieve {
  const expression = explained("--tags", () => parse(tags));
  const flags = [tags && `--tags "${tags}"`, ...names.map((name) => `--name "${name}"`), ...places];
  return {
    askedTags: tags.trim() ? outsideNot(expression.toString()) : [],
    shard: shard === undefined ? undefined : parseShard(shard),
    description: flags.filter(Boolean).join(" "),
    keep(scenarios) {
      const spellings = ({ name, group }: Scenario) => [name, name.slice(group.length + 1)];
      // A whole name means that scenario alone, even where it would read otherwise as a pattern.
      const matchers = names.map((name) => {
        if (scenarios.some((scenario) => spellings(scenario).includes(name))) return (text: string) => text === name;
        const pattern = namePattern(name);
        return (text: string) => pattern.test(text);
      });
      return scenarios.filter(
        (scenario) =>
          expression.evaluate([...scenario.tags, `@${scenario.group}`]) &&
          (matchers.length === 0 || matchers.some((matches) => spellings(scenario).some(matches))) &&
          (places.length === 0 || places.some((place) => isAt(scenario, place))),
      );
    },
  };
}

export function namePattern(name: string): RegExp {
  return explained("--name", () => new RegExp(name));
}

function explained<T>(flag: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Error(`${flag} cannot be read. ${messageOf(error)}`);
  }
}

/** In the parser's own spelling, whatever a "not" applies to stands in parentheses right after it. */
function outsideNot(canonical: string): string[] {
  const tokens = canonical.split(/(?<!\\) /);
  const negated = [false];
  return tokens.flatMap((token, index) => {
    if (token === "(") negated.push(negated.at(-1) || tokens[index - 1] === "not");
    else if (token === ")") negated.pop();
    else if (!["and", "or", "not"].includes(token) && !negated.at(-1)) return token.replace(/\\(.)/g, "$1");
    return [];
  });
}

function parseShard(text: string): Shard {
  const [index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total)
    throw new Error(`--shard must be I/N with I from 1 to N, such as 1/3, not "${text}".`);
  return { index, total };
}

function isAt({ pickle, document }: Scenario, place: string): boolean {
  const [, path = "", numbers = ""] = /^(.*?)((?::\d+)*)$/.exec(place) ?? [];
  if (!`${resolve(pickle.uri)}${sep}`.startsWith(`${resolve(path)}${sep}`)) return false;
  const outline = childrenOf(document).find(({ scenario }) => scenario?.id === pickle.astNodeIds[0])?.scenario;
  const lines = [outline?.location.line, pickle.location?.line];
  return !numbers || numbers.split(":").some((line) => lines.includes(Number(line)));
}
