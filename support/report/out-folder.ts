import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../world/rule";
import { printable } from "../../world/text";
import { pathForReader } from "../subjects/command";
import type { Listener } from "./listener";

export const REPORT_FILES = ["index.html", "junit.xml", "conformance.json", "badge.svg", "summary.md"] as const;
export type ReportFile = (typeof REPORT_FILES)[number];

/** As after `--out .` in a project whose portal starts at an index.html. */
function holdsOwnPage(folder: string): boolean {
  const has = (name: string) => existsSync(join(folder, name));
  const isProject = ["stack.json", "plugin.json", "package.json"].some(has);
  return (
    isProject && has("index.html") && !readFileSync(join(folder, "index.html"), "utf8").includes("Stackproof</title>")
  );
}

/** Comes before all else, so that an earlier verdict cannot pass for this one, however this process ends. */
export function clearFolder(folder: string): void {
  if (holdsOwnPage(folder))
    throw new Error("it has an index.html of the project's own. Name another folder, such as reports");
  mkdirSync(folder, { recursive: true });
  for (const name of REPORT_FILES) rmSync(join(folder, name), { force: true });
}

export function pointToReport(folder: string): void {
  process.stderr.write(`Report: ${printable(pathForReader(join(folder, "index.html")))}\n`);
}

/** The files of --out. Messages are written as they come, so that even a killed run leaves what it knew. */
export function outFolder(folder: string): Listener {
  clearFolder(folder);
  const messages = openSync(join(folder, "messages.ndjson"), "w");
  return {
    message: (envelope) => writeFileSync(messages, `${JSON.stringify(envelope)}\n`),
    finished(results) {
      closeSync(messages);
      const { writeReportFiles } = require("./files") as typeof import("./files");
      try {
        writeReportFiles(folder, [results]);
        pointToReport(folder);
      } catch (error) {
        process.stderr.write(`${printable(`--out ${folder} cannot be written: ${messageOf(error)}`)}\n`);
        process.exitCode = 1;
      }
    },
  };
}
