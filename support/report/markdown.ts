import { harmless } from "../../world/text";
import { groupsOf, nameOf, type RunReport, type Standing } from "./run-report";
import { outcomeOf } from "./verdict";
import { duration, failureText, LABELS, tally } from "./wording";

// GitHub drops a summary of more than 1 MiB.
const MOST_FAILURES = 20;
const LONGEST_BLOCK = 4000;

const SIGNS: Record<Standing, string> = {
  conformant: "✅",
  partial: "⚠️",
  nonconformant: "❌",
  error: "⛔",
  "not-run": "➖",
  unclaimed: "➖",
};

function ticksAround(text: string, fewest: number): string {
  return "`".repeat(Math.max(fewest, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}

/** Only code keeps GitHub from making links, mentions and emoji of a text. */
function code(text: string): string {
  const line = harmless(text, LONGEST_BLOCK).replaceAll("\n", " ");
  const ticks = ticksAround(line, 1);
  return ticks === "`" ? `\`${line}\`` : `${ticks} ${line} ${ticks}`;
}

function block(text: string): string {
  const lines = harmless(text, LONGEST_BLOCK);
  const fence = ticksAround(lines, 3);
  return `${fence}text\n${lines}\n${fence}`;
}

function table(run: RunReport): string | false {
  const rows = groupsOf(run)
    .filter(({ standing }) => standing !== "unclaimed")
    .map(({ name, standing, gate, members }) => [
      code(name),
      `${SIGNS[standing]} ${LABELS[standing]}`,
      gate ? code(gate) : tally(members),
    ]);
  const lines = [["Profile or batch", "Result", "Scenarios"], ["---", "---", "---"], ...rows].map(
    (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`,
  );
  return rows.length > 0 && lines.join("\n");
}

export function markdown(run: RunReport): string {
  const { record, scenarios, error, durationMs } = run;
  const outcome = outcomeOf(run);
  const failures = scenarios.flatMap(({ name, status, failure }) =>
    status === "failed" && failure ? { name, failure } : [],
  );
  const unlisted = failures.length - MOST_FAILURES;
  const paragraphs = [
    `## ${SIGNS[outcome]} ${LABELS[outcome]}: ${code(nameOf(run))}`,
    error && block(error),
    record?.contractVersion &&
      `${tally(scenarios)} in ${duration(durationMs)}, contract ${code(record.contractVersion)}.`,
    table(run),
    ...failures
      .slice(0, MOST_FAILURES)
      .flatMap(({ name, failure }) => [`### ${code(name)}`, block(failureText(failure))]),
    unlisted > 0 && `And ${unlisted} more failures, which the HTML report lists.`,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
