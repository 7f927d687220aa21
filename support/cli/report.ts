import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../world/rule";
import { printable } from "../../world/text";
import { writeReportFiles } from "../report/files";
import { appendSummary } from "../report/github";
import { clearFolder, pointToReport, REPORT_FILES } from "../report/out-folder";
import { readMessages } from "../report/read-messages";
import { nameOf } from "../report/run-report";
import { mergeShards } from "../report/shards";
import { outcomeOf } from "../report/verdict";
import { LABELS, oneLine, tally } from "../report/wording";

/** A nonconformant run is reported like any other. Only an input that gives no verdict is an error. */
export async function report(files: string[], folder: string): Promise<void> {
  protectInputs(files, folder);
  try {
    clearFolder(folder);
  } catch (error) {
    throw new Error(`--out ${folder} cannot be written: ${messageOf(error)}`);
  }
  const runs = mergeShards(await Promise.all(files.map(readMessages)));
  writeReportFiles(folder, runs);
  for (const run of runs) {
    const outcome = outcomeOf(run);
    const details = run.error ? `\n${run.error.replace(/^/gm, "  │ ")}` : ` (${tally(run.scenarios)})`;
    console.error(printable(`${LABELS[outcome]}: ${oneLine(nameOf(run))}${details}`));
    appendSummary(run);
    if (outcome === "error") process.exitCode = 1;
  }
  pointToReport(folder);
}

function protectInputs(files: string[], folder: string): void {
  const real = (file: string) => (existsSync(file) ? realpathSync(file) : undefined);
  const outputs = REPORT_FILES.flatMap((name) => real(join(folder, name)) ?? []);
  const doomed = files.find((file) => outputs.includes(real(file) ?? ""));
  if (doomed) throw new Error(`${doomed} is an input, and the report would replace it. Give --out another folder.`);
}
