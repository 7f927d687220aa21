import {
  After,
  AfterAll,
  Before,
  setDefaultTimeout,
  setDefinitionFunctionWrapper,
  setWorldConstructor,
} from "@cucumber/cucumber";
import { describeFailure, type Failure, messageOf, NotChecked, RuleBroken, RunnerError } from "../../world/rule";
import { harmless } from "../../world/text";
import { World } from "../../world/world";
import { timeoutOf } from "../config/options";
import { skipOf } from "../config/selection";
import { describeScenario } from "../config/specification";
import { RECORD_FILE } from "../report/record";
import { Run } from "./run";

const run = Run.current;
let recordAttached = false;

setWorldConstructor(World);

try {
  // Requests and waits have deadlines of their own. This one is for a step of the user's that never returns.
  setDefaultTimeout(Math.max(30_000, 6 * timeoutOf(run.options)));
} catch (error) {
  run.loadErrors.push(messageOf(error));
}

/** An error that is no broken rule is a mistake in a step, and its author needs the frames that are theirs. */
function failureOf(error: unknown): Failure {
  if (error instanceof RuleBroken) return error.failure;
  const frames = (error instanceof Error && error.name !== "AssertionError" && error.stack?.match(/^ +at .*/gm)) || [];
  return {
    message: [messageOf(error), ...frames.filter((frame) => !/node_modules|node:/.test(frame)).slice(0, 1)].join("\n"),
  };
}

// Whatever a step throws passes through here, to be masked before Cucumber puts it in a message.
setDefinitionFunctionWrapper(
  (code: (...args: unknown[]) => unknown) =>
    async function (this: unknown, ...args: unknown[]) {
      try {
        return await code.apply(this, args);
      } catch (error) {
        if (!(this instanceof World)) throw error;
        if (error instanceof NotChecked) {
          this.evidence.note("stackproof-skip.json", { reason: error.message, excused: error.excused });
          return "skipped";
        }
        if (error instanceof RunnerError) run.end(error.message);
        const failure = failureOf(error);
        this.evidence.note("stackproof-failure.json", failure);
        // Cucumber prints a string as it is, and an Error with a stack trace.
        throw harmless([describeFailure(failure), failure.curl].filter(Boolean).join("\n"));
      }
    },
);

Before<World>({ timeout: -1 }, async function ({ pickle, gherkinDocument }) {
  if (run.ended) return "skipped";
  // Only a scenario can add to the messages that Cucumber's own formatters get, so the first carries the record.
  const { record } = run.results;
  if (record && !recordAttached) this.evidence.verbatim(RECORD_FILE, JSON.stringify(record));
  recordAttached = true;
  const subject = await run.subject();
  const scenario = describeScenario(pickle, gherkinDocument, subject.placeholders);
  const skip = skipOf(scenario, subject);
  if (skip) {
    this.evidence.note("stackproof-skip.json", skip);
    return "skipped";
  }
  this.scene = await subject.enter(this.evidence, scenario.tags);
});

After<World>(async function () {
  if (this.scene?.kind === "stack") await this.scene.leave();
});

// A worker of --parallel has a subject of its own, and no plugin to close it.
if (process.env.CUCUMBER_PARALLEL) AfterAll(() => run.close());
