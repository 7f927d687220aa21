import { show } from "../rule";
import { harmless } from "../text";
import { foreignType, isObject, type Json, type JsonObject } from "./protocol";

/** An action as the plugin gave it, so none of its fields is certain. */
export type Action = JsonObject;

/** A value from the plugin, as a failure quotes it. */
export function quote(value: unknown): string {
  return foreignType(value) ?? harmless(show(value), 300);
}

/** The value at a dotted path, such as "params.path". */
export function field(value: Json | undefined, path: string): Json | undefined {
  return path.split(".").reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

export function nameOf(action: Action, plan: Action[]): string {
  const { resource_id: id } = action;
  return `action ${plan.indexOf(action) + 1}${typeof id === "string" && id ? ` (${quote(id)})` : ""}`;
}

/** The bytes of a write_file action, unless its content is not strict base64. */
export function contentOf(action: Json): Buffer | undefined {
  const text = field(action, "params.content_b64");
  const bytes = typeof text === "string" ? Buffer.from(text, "base64") : undefined;
  return bytes?.toString("base64") === text ? bytes : undefined;
}

export function pathOf(action: Action): string | undefined {
  const path = field(action, "params.path");
  return typeof path === "string" ? path : undefined;
}
