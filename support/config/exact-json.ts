import { type Node, parseTree } from "jsonc-parser";
import { type Json, mapping, tagged } from "../../world/plugin/protocol";

export function integer(value: bigint): Json {
  return Number.isSafeInteger(Number(value)) ? Number(value) : tagged("int", String(value));
}

/** JSON would turn 1.0 into the integer 1, and has no infinity. */
export function float(value: number): Json {
  if (Object.is(value, -0)) return tagged("float", "-0");
  return Number.isInteger(value) || !Number.isFinite(value) ? tagged("float", String(value)) : value;
}

/** A float, a long integer, or a key that a plain object would move or mistake. Most files have none. */
const DELICATE = /[:,[]\s*-?(\d+[.eE]|\d{16})|"(\d+|\$as)"\s*:/;

/** Reads valid JSON as Python does: 1.0 stays a float, a large integer stays exact, and keys keep their order. */
export function parseExactJson(text: string): Json {
  if (!DELICATE.test(text)) return JSON.parse(text);
  const read = ({ type, value, offset, length, children = [] }: Node): Json => {
    if (type === "object") return mapping(children.map((property) => read(property) as [Json, Json]));
    if (type === "array" || type === "property") return children.map(read);
    if (type !== "number") return value;
    const digits = text.slice(offset, offset + length);
    return /[.e]/i.test(digits) ? float(value) : integer(BigInt(digits));
  };
  return read(parseTree(text) as Node);
}
