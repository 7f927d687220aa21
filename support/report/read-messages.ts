import { createReadStream, statSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Envelope } from "@cucumber/messages";
import { messageOf } from "../../world/rule";
import { RECORD_FILE, RECORD_FORMAT } from "./record";
import { Results } from "./results";
import type { RunReport } from "./run-report";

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
  if (!statSync(file, { throwIfNoEntry: false })) return "does not exist.";
  let [lineNumber, messages, runs] = [0, 0, 0];
  let brokenLine: number | undefined;
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    lineNumber++;
    if (!line.trim()) continue;
    if (brokenLine) return `is damaged: line ${brokenLine} is not a Cucumber message.`;
    const envelope = parse(line);
    if (!envelope && messages === 0) return `is not a file of Cucumber messages. ${HOW_TO_WRITE}`;
    // Half a message is how a file that was cut off ends.
    if (!envelope) brokenLine = lineNumber;
    else if (envelope.meta && ++runs > 1) return "holds more than one run. Give each run as a file of its own.";
    else {
      const format = envelope.attachment?.fileName === RECORD_FILE ? formatOf(envelope.attachment.body) : RECORD_FORMAT;
      if (format !== RECORD_FORMAT)
        return `has a record of format ${format}, and this release reads format ${RECORD_FORMAT}. Upgrade Stackproof.`;
      results.add(envelope);
      messages++;
    }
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

function formatOf(record: string): unknown {
  return JSON.parse(record).format;
}

function whatIsMissing({ record, scenarios, error }: Results): string | undefined {
  if (!record) return "has no record of a Stackproof run: either no scenario ran, or it is another project's.";
  const lost =
    scenarios.length < Object.keys(record.scenarios).length || scenarios.some(({ cause }) => cause === "unfinished");
  return lost && !error ? "is damaged: it lacks the messages of some scenarios." : undefined;
}
