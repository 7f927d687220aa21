import type { ErrorObject } from "ajv";
import { show } from "./rule";
import { validatorOf } from "./validators";

export interface Mismatch {
  path: (string | number)[];
  expected: string;
  actual: string;
}

const TYPES: Record<string, string> = {
  array: "an array",
  boolean: "true or false",
  integer: "an integer",
  object: "an object",
};

/** Every way in which a value differs from the JSON Schema in a file, in words. */
export function mismatches(schemaFile: string, value: unknown): Mismatch[] {
  const validate = validatorOf(schemaFile);
  validate(value);
  // These keywords only repeat the error that is nested in them.
  return (validate.errors ?? []).filter(({ keyword }) => !["propertyNames", "if"].includes(keyword)).map(explain);
}

function explain(error: ErrorObject): Mismatch {
  const steps = error.instancePath.split("/").slice(1);
  const path = steps.map((step) =>
    /^\d+$/.test(step) ? Number(step) : step.replaceAll("~1", "/").replaceAll("~0", "~"),
  );
  if (error.keyword === "required") {
    return { path: [...path, error.params.missingProperty], expected: "present", actual: "missing" };
  }
  const prefix = error.propertyName === undefined ? "" : "keyed by ";
  return { path, expected: prefix + expectation(error), actual: prefix + show(error.data) };
}

function expectation({ keyword, params, parentSchema, message }: ErrorObject): string {
  if (keyword === "type")
    return [params.type]
      .flat()
      .map((type) => TYPES[type] ?? `a ${type}`)
      .join(" or ");
  if (keyword === "enum") return `one of ${params.allowedValues.map(show).join(", ")}`;
  if (keyword === "const") return show(params.allowedValue);
  if (keyword === "minimum") return `at least ${params.limit}`;
  if (keyword === "maximum") return `at most ${params.limit}`;
  if (keyword.startsWith("min") && params.limit === 1) return "non-empty";
  return (["pattern", "format"].includes(keyword) && parentSchema?.description) || `a value that ${message}`;
}

export function pathName(path: Mismatch["path"], root: string): string {
  const steps = path.map((step) =>
    typeof step === "string" && /^[\w$]+$/.test(step) ? `.${step}` : `[${show(step)}]`,
  );
  return steps.join("").replace(/^\./, "") || root;
}

/** The expected and actual sides of a failure: a line for each of the first few mismatches. */
export function sideBySide(found: Mismatch[], root: string): { expected: string; actual: string } {
  const first = found.slice(0, 5);
  const more = found.length > first.length ? [`and ${found.length - first.length} more`] : [];
  return {
    expected: first.map(({ path, expected }) => `${pathName(path, root)} is ${expected}`).join("\n"),
    actual: [...first.map(({ path, actual }) => `${pathName(path, root)} is ${actual}`), ...more].join("\n"),
  };
}
