import { NotChecked } from "../rule";
import { field } from "./actions";
import type { Json } from "./protocol";

export function countsOf(result: Json): { applied: number; failed: number } {
  const [applied, failed] = [field(result, "applied"), field(result, "failed")];
  if (typeof applied === "number" && typeof failed === "number") return { applied, failed };
  throw new NotChecked("apply() did not return an execution result, so there are no counts to check.");
}

/** A result's records of single actions: all of them, or those with one of these statuses. */
export function recordsOf(result: Json, ...statuses: string[]): Json[] {
  const records = field(result, "results");
  if (!Array.isArray(records)) return [];
  return records.filter((record) => statuses.length === 0 || statuses.includes(String(field(record, "status"))));
}
