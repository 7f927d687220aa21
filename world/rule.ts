import { inspect } from "node:util";

export interface Failure {
  /** What is wrong, and where. */
  message: string;
  expected?: string;
  actual?: string;
  /** Lines that start with "-", "+" or " ". */
  diff?: string;
  /** Repeats the request behind the failure. */
  curl?: string;
}

/** The subject broke a rule. It is reported without a stack trace, which would only point into the suite. */
export class RuleBroken extends Error {
  constructor(readonly failure: Failure) {
    super(describeFailure(failure));
  }
}

/** The rule cannot be checked in this run. Its scenario is reported as skipped, with this reason. */
export class NotChecked extends Error {
  /** An excused skip doesn't make the verdict partial. */
  constructor(
    reason: string,
    readonly excused = false,
  ) {
    super(reason);
  }
}

/** The suite lacks something that it needs. That ends the run without a verdict, since the subject is not at fault. */
export class RunnerError extends Error {}

export function describeFailure({ message, expected, actual, diff }: Failure): string {
  const labelled = (label: string, text?: string) => text && label + text.replaceAll("\n", "\n          ");
  return [message, labelled("expected: ", expected), labelled("actual:   ", actual), diff].filter(Boolean).join("\n");
}

/** A value as a failure quotes it, so that "1" and 1 look different. */
export function show(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "string") return JSON.stringify(value);
  return inspect(value, { depth: 3, maxArrayLength: 10, maxStringLength: null, breakLength: Infinity });
}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join(", ");
  return error instanceof Error ? error.message : String(error);
}
