import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { badge } from "./badge";
import { conformance } from "./conformance";
import { page } from "./html/page";
import { junit } from "./junit";
import { markdown } from "./markdown";
import type { ReportFile } from "./out-folder";
import type { RunReport } from "./run-report";

export function writeReportFiles(folder: string, runs: RunReport[]): void {
  const write = (name: ReportFile, text: string) => writeFileSync(join(folder, name), text);
  const [only] = runs;
  if (runs.length === 1 && only?.record) {
    write("conformance.json", conformance(only));
    write("junit.xml", junit(only));
    write("badge.svg", badge(only));
  }
  if (runs.length > 0) write("summary.md", runs.map(markdown).join("\n"));
  write("index.html", page(runs));
}
