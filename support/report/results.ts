import type {
  Attachment,
  Envelope,
  GherkinDocument,
  Pickle,
  PickleStep,
  TestCase,
  TestStepResult,
  Timestamp,
} from "@cucumber/messages";
import type { Notes } from "../../world/evidence";
import type { Failure } from "../../world/rule";
import { shellWord } from "../../world/text";
import { childrenOf } from "../config/specification";
import { ERROR_FILE, type Omission, RECORD_FILE, type RunRecord } from "./record";

export type Status = "passed" | "failed" | "known-failure" | "skipped" | "not-run";

export interface StepResult {
  /** Missing for a hook. */
  step?: PickleStep;
  keyword?: string;
  line?: number;
  result: TestStepResult;
  attachments: Attachment[];
}

export interface ScenarioResult {
  /** As it is reported: "group:scenario". */
  name: string;
  group: string;
  since?: string;
  pickle: Pickle;
  status: Status;
  /** Why it is not run. "unfinished" is a scenario that was selected, but has no result. */
  cause?: Omission["cause"] | "unfinished";
  /** Why it was skipped or not run, or why its failure is known. */
  reason?: string;
  /** A skip that doesn't count against the verdict. */
  excused?: boolean;
  failure?: Failure & { rule: string; location: string; rerun: string };
  /** Hooks too, in the order in which they ran. */
  steps: StepResult[];
  durationMs: number;
}

interface Attempt {
  testCase: TestCase;
  started: Timestamp;
  steps: StepResult[];
  attachments: Attachment[];
}

const BROKEN_STEPS: Record<string, string | undefined> = {
  FAILED: "This step failed.",
  AMBIGUOUS: "This step matches more than one definition.",
  UNDEFINED: "This step is undefined: no file in steps/ defines it.",
  PENDING: "This step is pending.",
};

const inMs = ({ seconds, nanos }: Timestamp) => seconds * 1000 + nanos / 1e6;

/** The one model behind every output. It is built from messages alone, so a live run and a stored one read alike. */
export class Results {
  record?: RunRecord;
  /** The runner error, if there was one. */
  error?: string;
  /** Whether the messages reach the end of the run. */
  finished = false;
  startedAt?: Date;
  durationMs = 0;
  readonly documents: GherkinDocument[] = [];

  private readonly byPickle = new Map<string, ScenarioResult>();
  private readonly pickles = new Map<string, Pickle>();
  private readonly sourceSteps = new Map<string, { keyword: string; line: number }>();
  private readonly testCases = new Map<string, TestCase>();
  private readonly attempts = new Map<string, Attempt>();

  /** The whole specification in reading order, with what did not run. */
  get scenarios(): ScenarioResult[] {
    return [...this.byPickle.values()];
  }

  /** Returns the scenario that this message completes, if it does. */
  add(envelope: Envelope): ScenarioResult | undefined {
    const { gherkinDocument, pickle, attachment, testCase, testCaseStarted, testStepFinished, testCaseFinished } =
      envelope;
    if (gherkinDocument) this.addDocument(gherkinDocument);
    if (pickle) this.pickles.set(pickle.id, pickle);
    if (attachment) this.addAttachment(attachment);
    if (testCase) this.testCases.set(testCase.id, testCase);
    if (envelope.testRunStarted) this.startedAt = new Date(inMs(envelope.testRunStarted.timestamp));
    if (testCaseStarted) {
      const started = this.testCases.get(testCaseStarted.testCaseId);
      if (started)
        this.attempts.set(testCaseStarted.id, {
          testCase: started,
          started: testCaseStarted.timestamp,
          steps: [],
          attachments: [],
        });
    }
    if (testStepFinished) this.addStep(testStepFinished);
    if (envelope.testRunFinished) {
      this.finished = true;
      this.durationMs = Math.max(0, Math.round(inMs(envelope.testRunFinished.timestamp) - Number(this.startedAt))) || 0;
    }
    return testCaseFinished && this.complete(testCaseFinished);
  }

  private addDocument(document: GherkinDocument): void {
    this.documents.push(document);
    const children = childrenOf(document);
    for (const { id, keyword, location } of children.flatMap(
      (child) => (child.scenario ?? child.background)?.steps ?? [],
    )) {
      this.sourceSteps.set(id, { keyword: keyword.trim(), line: location.line });
    }
  }

  private addAttachment(attachment: Attachment): void {
    if (attachment.fileName === ERROR_FILE) this.error = JSON.parse(attachment.body).error;
    else if (attachment.fileName === RECORD_FILE) this.plan(JSON.parse(attachment.body));
    else this.attempts.get(attachment.testCaseStartedId ?? "")?.attachments.push(attachment);
  }

  private plan(record: RunRecord): void {
    if (this.record) return;
    this.record = record;
    for (const [id, { name, group, since, omission }] of Object.entries(record.scenarios)) {
      const pickle = this.pickles.get(id);
      const why = omission ?? { cause: "unfinished" as const, reason: "The run ended before this scenario did." };
      if (pickle)
        this.byPickle.set(id, { name, group, since, pickle, status: "not-run", ...why, steps: [], durationMs: 0 });
    }
  }

  private addStep({ testCaseStartedId, testStepId, testStepResult }: NonNullable<Envelope["testStepFinished"]>): void {
    const attempt = this.attempts.get(testCaseStartedId);
    if (!attempt) return;
    const { pickleStepId } = attempt.testCase.testSteps.find(({ id }) => id === testStepId) ?? {};
    const step = this.pickles.get(attempt.testCase.pickleId)?.steps.find(({ id }) => id === pickleStepId);
    const source = this.sourceSteps.get(step?.astNodeIds[0] ?? "");
    attempt.steps.push({ step, ...source, result: testStepResult, attachments: attempt.attachments.splice(0) });
  }

  private complete({
    testCaseStartedId,
    timestamp,
  }: NonNullable<Envelope["testCaseFinished"]>): ScenarioResult | undefined {
    const attempt = this.attempts.get(testCaseStartedId);
    const planned = attempt && this.byPickle.get(attempt.testCase.pickleId);
    // The first attempt stands: a retry that passes would hide a flaky subject.
    if (!attempt || planned?.status !== "not-run") return undefined;
    // The result that a damaged file lacks may have been a failure.
    if (attempt.steps.length < attempt.testCase.testSteps.length) return undefined;
    const { cause, reason, ...identity } = planned;
    const ran = { ...identity, steps: attempt.steps, durationMs: Math.round(inMs(timestamp) - inMs(attempt.started)) };
    const scenario = { ...ran, ...this.judge(ran) };
    this.byPickle.set(scenario.pickle.id, scenario);
    return scenario;
  }

  private judge({
    name,
    group,
    pickle,
    steps,
  }: ScenarioResult): Pick<ScenarioResult, "status" | "reason" | "excused" | "failure"> {
    const knownFailure = this.record?.scenarios[pickle.id]?.knownFailure;
    const repeat = (line = pickle.location?.line) => ({
      location: `${pickle.uri}:${line}`,
      rerun: `${this.record?.command} --tags ${shellWord(`@${group}`)} --name ${shellWord(name)}`,
    });
    const broken = steps.find(({ result }) => BROKEN_STEPS[result.status]);
    if (broken) {
      const { step, keyword, line, result } = broken;
      const message = result.exception?.message ?? result.message ?? BROKEN_STEPS[result.status] ?? "";
      const rule = step ? `${keyword} ${step.text}` : pickle.name;
      const failure = { ...(noteOf([broken], "stackproof-failure.json") ?? { message }), rule, ...repeat(line) };
      return { status: knownFailure ? "known-failure" : "failed", reason: knownFailure, failure };
    }
    if (pickle.steps.length === 0 || steps.some(({ result }) => result.status !== "PASSED")) {
      const fallback =
        pickle.steps.length === 0
          ? "It has no steps."
          : "Cucumber skipped it, as it does under --dry-run and --fail-fast.";
      return { status: "skipped", ...(noteOf(steps, "stackproof-skip.json") ?? { reason: fallback }) };
    }
    if (!knownFailure) return { status: "passed" };
    const message = `This scenario now passes. Remove it from knownFailures, where it is listed with: ${knownFailure}`;
    return { status: "failed", failure: { message, rule: "A known failure fails", ...repeat() } };
  }
}

function noteOf<Name extends keyof Notes>(steps: StepResult[], fileName: Name): Notes[Name] | undefined {
  const note = steps.flatMap(({ attachments }) => attachments).find((attachment) => attachment.fileName === fileName);
  return note && JSON.parse(note.body);
}
