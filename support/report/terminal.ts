import { createColors } from "picocolors";
import { printable } from "../../world/text";
import { variable } from "../config/variables";
import type { Listener } from "./listener";
import type { Results, ScenarioResult, Status } from "./results";
import { unclaimedBatches, verdictOf } from "./verdict";
import { duration, oneLine, tally, titleOf } from "./wording";

const CLEAR_LINE = "\r\u001b[2K";
const SLOW_MS = 250;
/** Short, because a line that wraps cannot be cleared. */
const BAR_WIDTH = 20;

/** The readable list: results by profile as they come, then the failures, then the verdict. */
export function terminal(write: (text: string) => void, isTerminal: boolean): Listener {
  const live = isTerminal && variable("TERM") !== "dumb";
  const forced = !["0", "false", undefined].includes(variable("FORCE_COLOR"));
  const { bold, dim, green, red, yellow } = createColors(!variable("NO_COLOR") && (live || forced));
  const marks: Record<Status, string> = {
    passed: green("✓"),
    failed: red("✗"),
    "known-failure": yellow("!"),
    skipped: yellow("-"),
    "not-run": " ",
  };
  const progress = { done: 0, total: 0 };
  let heading: string | undefined;

  const print = (...lines: string[]) => write(`${live ? CLEAR_LINE : ""}${lines.join("\n")}\n`);
  function showProgress(): void {
    if (!live || progress.done === progress.total) return;
    const filled = Math.round((BAR_WIDTH * progress.done) / progress.total);
    write(`  ${"━".repeat(filled)}${dim(`${"─".repeat(BAR_WIDTH - filled)} ${progress.done} of ${progress.total}`)}`);
  }
  // The bar keeps a line of the subject's text from being read as a command to the CI system.
  const quoted = (text: string, paint = (line: string) => line) =>
    printable(text)
      .split("\n")
      .map((line) => `  ${dim("│")} ${paint(line)}`);

  function explain({ name, failure }: ScenarioResult, index: number): string[] {
    if (!failure) return [];
    const labelled = (label: string, text: string | undefined, paint?: (line: string) => string) =>
      text ? quoted(`${label.padEnd(10)}${text.replaceAll("\n", `\n${" ".repeat(10)}`)}`, paint) : [];
    const paintDiff = (line: string) =>
      line.startsWith("-") ? green(line) : line.startsWith("+") ? red(line) : dim(line);
    return [
      "",
      bold(red(`${index + 1}) ${oneLine(name)}`)),
      `  ${oneLine(failure.rule)}  ${dim(oneLine(failure.location))}`,
      ...quoted(failure.message),
      ...labelled("expected:", failure.expected, green),
      ...labelled("actual:", failure.actual, red),
      ...(failure.diff ? quoted(failure.diff, paintDiff) : []),
      ...(failure.curl ? [`  ${dim("request:")}    ${oneLine(failure.curl)}`] : []),
      `  ${dim("rerun:")}      ${oneLine(failure.rerun)}`,
    ];
  }

  function summarise({ scenarios, durationMs, record }: Results): string[] {
    const verdict = verdictOf(scenarios);
    const paint = { conformant: green, partial: yellow, nonconformant: red }[verdict];
    const batches = unclaimedBatches(record?.groups ?? []);
    return [
      "",
      `${bold(paint(verdict.toUpperCase()))}  ${tally(scenarios)} ${dim(`in ${duration(durationMs)}`)}`,
      ...(batches.length > 0
        ? [dim(`Further batches apply, and can be claimed in capabilityBatches: ${batches.join(", ")}`)]
        : []),
    ];
  }

  return {
    selected({ subject, contractVersion, groups, scenarios }) {
      print(`${bold(oneLine(subject.name))} ${dim(`against contract ${contractVersion}`)}`);
      for (const { name, selected, gate } of groups)
        if (selected && gate) print("", `${bold(name)} ${yellow("skipped")}`, ...quoted(gate));
      progress.total = Object.values(scenarios).filter(({ omission }) => !omission).length;
      showProgress();
    },

    scenario({ name, group, status, reason, durationMs }) {
      if (group !== heading) print("", bold(oneLine(group)));
      heading = group;
      const notes = [
        durationMs >= SLOW_MS ? dim(` ${duration(durationMs)}`) : "",
        status === "known-failure" ? yellow(" (known failure)") : "",
      ];
      print(
        `  ${marks[status]} ${oneLine(titleOf({ name, group }))}${notes.join("")}`,
        ...(reason ? quoted(reason, dim).map((line) => `  ${line}`) : []),
      );
      progress.done++;
      showProgress();
    },

    finished(results) {
      const failures = results.scenarios.filter(({ status }) => status === "failed").flatMap(explain);
      print(
        ...failures,
        ...(results.error === undefined
          ? summarise(results)
          : ["", bold(red("RUNNER ERROR")), ...quoted(results.error)]),
      );
    },
  };
}
