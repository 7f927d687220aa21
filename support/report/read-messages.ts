import { createReadStream, statSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Envelope } from "@cucumber/messages";
import { messageOf } from "../../world/rule";
import { RECORD_FILE, RECORD_FORMAT, type RunRecord } from "./record";
import { Results } from "./results";
import type { RunReport } from "./run-report";
import { checkedAnything } from "./verdict";

const HOW_TO_WRITE = "Messages are written by --out DIR, as messages.ndjson, and by cucumber-js --format message:FILE.";

/** Reads a stored run as far as it goes. Whatever is wrong with the file becomes the run's error. */
export async function readMessages(file: string): Promise<RunReport> {
  const results = new Results();
  const flaw = await replay(file, results).catch((error) => `cannot be read: ${messageOf(error)}`);
  const error = [results.error, flaw && `${file} ${flaw}`].filter(Boolean).join("\n") || undefined;
  const { record, scenarios, documents, finished, startedAt, durationMs } = results;
  return { file, record, scenarios, documents, error, finished, startedAt, durationMs };
}

async function replay(file: string, results: Results): Promise<string | undefined> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return "does not exist.";
  if (stats.isDirectory()) return "is a folder. Name the messages.ndjson in it.";
  let [lineNumber, messages, runs] = [0, 0, 0];
  let brokenLine: number | undefined;
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    lineNumber++;
    if (!line.trim()) continue;
    if (brokenLine) return `is damaged: line ${brokenLine} is not a Cucumber message.`;
    const envelope = parse(line);
    if (!envelope && messages === 0) return `is not a file of Cucumber messages. ${HOW_TO_WRITE}`;
    if (!envelope) {
      // On the last line, this is how a file that was cut off ends.
      brokenLine = lineNumber;
      continue;
    }
    if (envelope.meta && ++runs > 1) return "holds more than one run. Give each run as a file of its own.";
    const flaw = envelope.attachment?.fileName === RECORD_FILE && flawOfRecord(JSON.parse(envelope.attachment.body));
    if (flaw) return flaw;
    results.add(envelope);
    messages++;
  }
  if (messages === 0) return "is empty.";
  if (brokenLine || !(results.finished || results.error)) return "is cut off: it ends before its run does.";
  return whatIsMissing(results);
}

function parse(line: string): Envelope | undefined {
  try {
    const value = JSON.parse(line.trim());
    const [content, ...others] = Object.values(value);
    return content && typeof content === "object" && others.length === 0 ? value : undefined;
  } catch {
    return undefined;
  }
}

function flawOfRecord(record: RunRecord): string | undefined {
  if (record.format !== RECORD_FORMAT)
    return `has a record of format ${record.format}, and this release reads format ${RECORD_FORMAT}. Upgrade Stackproof.`;
  const absent = (["subject", "groups", "scenarios", "schemas"] as const).find((part) => !record[part]);
  return absent && `is damaged: its record has no ${absent}.`;
}

function whatIsMissing({ record, scenarios, error }: Results): string | undefined {
  if (error !== undefined) return undefined;
  if (!record) return "has no record of a Stackproof run: either no scenario ran, or it is another project's.";
  const lost =
    scenarios.length < Object.keys(record.scenarios).length || scenarios.some(({ cause }) => cause === "unfinished");
  if (lost) return "is damaged: it lacks the messages of some scenarios.";
  return checkedAnything(scenarios) ? undefined : "is of a run that checked nothing.";
}
