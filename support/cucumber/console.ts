import type { Listener } from "../report/listener";
import { ndjson } from "../report/ndjson";
import { Run } from "./run";

/** What Cucumber hands a formatter. */
export interface FormatterContext {
  stream: NodeJS.WritableStream & { isTTY?: boolean };
}

/** NDJSON for a program, or the readable list for a person. */
export function consoleOutput(run: Run, stream: FormatterContext["stream"]): Listener {
  run.hasConsole = true;
  const write = (text: string) => void stream.write(text);
  if ((run.options.format ?? (stream.isTTY ? "pretty" : "ndjson")) === "ndjson") return ndjson(write);
  return (require("../report/terminal") as typeof import("../report/terminal")).terminal(write, stream.isTTY === true);
}

export default {
  type: "formatter",
  formatter({ stream }: FormatterContext): void {
    // First, so that the verdict is out before any file is written.
    Run.current.listeners.unshift(consoleOutput(Run.current, stream));
  },
};
