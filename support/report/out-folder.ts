import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Listener } from "./listener";

/** The files of --out. Messages are written as they come, so that even a killed run leaves what it knew. */
export function outFolder(folder: string): Listener {
  mkdirSync(folder, { recursive: true });
  const messages = openSync(join(folder, "messages.ndjson"), "w");
  return {
    message: (envelope) => writeFileSync(messages, `${JSON.stringify(envelope)}\n`),
    finished: () => closeSync(messages),
  };
}
