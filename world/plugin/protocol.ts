// What the suite and a bridge say to each other. docs/plugin-bridge.md describes it.

/** The file descriptor that carries it, so that the plugin keeps stdin, stdout and stderr to itself. */
export const CHANNEL = 3;

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export type Tag = "int" | "float" | "date" | "datetime" | "bytes" | "set" | "pairs" | "path" | "foreign";

/** Where a plugin class is found. */
export type Source =
  { module: string; attribute: string } | { file: string; attribute?: string } | { entryPoint: string };

export type Property = "name" | "role" | "logger" | "output_root" | "capabilities" | "get_plugin_info";

export interface Loaded {
  className: string;
  /** The SDK's classes among its ancestors. */
  bases: string[];
  runtime: string;
}

export interface Calls {
  load: { request: { source: Source; searchPath: string[]; folder: string }; value: Loaded };
  create: { request: { instance: string; options: Json }; value: null };
  read: { request: { instance: string; property: Property }; value: Json };
  plan: { request: { instance: string; contract: Json; keep?: string }; value: Json };
  recall: { request: { kept: string }; value: { plan: Json; contractBefore: Json; contractNow: Json } };
  apply: { request: { instance: string; kept: string }; value: Json };
}

export interface Raised {
  /** The names of the error's class and of its ancestors. */
  types: string[];
  message: string;
  traceback: string;
}

export type Reply = { value: unknown } | { error: Raised };

/** A value that JSON has no form for. */
export function tagged(tag: Tag, value: Json): JsonObject {
  return { $as: tag, value };
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What the plugin returned in this place, if that was not JSON. */
export function foreignType(value: unknown): string | undefined {
  return isObject(value) && value.$as === "foreign" ? String(value.value) : undefined;
}

/** A mapping. A plain object would reorder keys that look like numbers, and hold no key but a string. */
export function mapping(pairs: [Json, Json][]): JsonObject {
  const isPlain = pairs.every(([key]) => typeof key === "string" && !/^(\d+|\$as)$/.test(key));
  return isPlain ? Object.fromEntries(pairs) : tagged("pairs", pairs);
}

const DECODERS: Record<string, (value: never) => unknown> = {
  int: (digits: string) => BigInt(digits),
  float: (text: string) => Number(text),
  date: (text: string) => new Date(text),
  datetime: (text: string) => new Date(/[+-]\d\d:\d\d$/.test(text) ? text : `${text}Z`),
  bytes: (text: string) => Buffer.from(text, "base64"),
  set: (members: unknown[]) => new Set(members),
  pairs: (pairs: [string, unknown][]) => Object.fromEntries(pairs),
  path: (path: string) => path,
};

/** One message. In newer Node.js, readline also ends a line at the two separators that JSON leaves unescaped. */
export function asLine(message: object): string {
  return `${JSON.stringify(message).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029")}\n`;
}

/** Parses JSON, and gives tagged values their JavaScript form. */
export function decode<T>(text: string): T {
  return JSON.parse(text, (_key, value) => DECODERS[value?.$as]?.(value.value as never) ?? value);
}
