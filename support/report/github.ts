import { appendFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { messageOf } from "../../world/rule";
import { printable } from "../../world/text";
import { variable } from "../config/variables";
import type { Listener } from "./listener";
import { markdown } from "./markdown";
import type { RunReport } from "./run-report";
import { failureText } from "./wording";

/** A workflow command. It goes to stderr, which the runner reads too, since stdout is NDJSON alone. */
function annotate(level: "error" | "warning", properties: Record<string, string>, message: string): void {
  const encode = (text: string, special: RegExp) => printable(text).replace(special, encodeURIComponent);
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${encode(value, /[%\n:,]/g)}`);
  process.stderr.write(`::${level} ${pairs.join(",")}::${encode(message, /[%\n]/g)}\n`);
}

function placeOf(location: string): Record<string, string> {
  const [, path = "", line = ""] = /^(.*):(\d+)$/.exec(location) ?? [];
  const file = relative(variable("GITHUB_WORKSPACE") ?? ".", path).replaceAll(sep, "/");
  return { file, line };
}

export function appendSummary(run: RunReport): void {
  const file = variable("GITHUB_STEP_SUMMARY");
  try {
    if (file) appendFileSync(file, `${markdown(run)}\n`);
  } catch (error) {
    annotate("warning", { title: "Stackproof" }, `The job summary cannot be written: ${messageOf(error)}`);
  }
}

export const githubActions: Listener = {
  finished(results) {
    for (const { name, status, failure } of results.scenarios)
      if (status === "failed" && failure)
        annotate("error", { ...placeOf(failure.location), title: name }, failureText(failure));
    if (results.error !== undefined) annotate("error", { title: "Stackproof reached no verdict" }, results.error);
    appendSummary(results);
  },
};
