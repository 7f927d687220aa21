import { isUtf8 } from "node:buffer";
import { contentOf } from "./actions";
import { foreignType, isObject, type Json } from "./protocol";

const SHOWN_LINES = 40;
const LONGEST_LINE = 240;

function diffText(expected: string, actual: string): string {
  const { structuredPatch } = require("diff") as typeof import("diff");
  const patch = structuredPatch("", "", expected, actual, "", "", { context: 2, maxEditLength: 2000 });
  const lines = patch?.hunks.flatMap(({ lines }, index) => (index > 0 ? [" …", ...lines] : lines)) ?? [
    " The two differ in thousands of lines.",
  ];
  const rest = lines.length > SHOWN_LINES ? [` … and ${lines.length - SHOWN_LINES} more lines`] : [];
  return [...lines.slice(0, SHOWN_LINES), ...rest]
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line))
    .map((line) => line.replaceAll("\r", "\\r"))
    .join("\n");
}

/** Indented JSON with sorted keys, in which a planned file reads as its lines rather than as base64. */
export function readable(value: Json): string {
  const reveal = (_key: string, inner: Json) => {
    if (!isObject(inner)) return inner;
    if (foreignType(inner)) return `<${foreignType(inner)}>`;
    const content = contentOf({ params: inner });
    const decoded = content && isUtf8(content) && { content_b64: { decoded: content.toString().split("\n") } };
    return Object.fromEntries(Object.entries({ ...inner, ...decoded }).sort(([a], [b]) => (a < b ? -1 : 1)));
  };
  return JSON.stringify(value, reveal, 2);
}

export function diffValues(expected: Json, actual: Json): string {
  return diffText(`${readable(expected)}\n`, `${readable(actual)}\n`);
}

export function diffBytes(expected: Buffer, actual: Buffer): string {
  if (isUtf8(expected) && isUtf8(actual)) return diffText(expected.toString(), actual.toString());
  const hex = (bytes: Buffer) => bytes.toString("hex").replace(/.{1,64}/g, "$&\n");
  return diffText(hex(expected), hex(actual));
}
