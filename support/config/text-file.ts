import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";

const MIB = 1024 * 1024;

/** A path as a message shows it: the shorter of its relative and absolute forms. */
export function shortPath(file: string): string {
  const near = relative(process.cwd(), file) || ".";
  return near.length < file.length ? near : file;
}

/** Reads a file that a person wrote, whichever byte-order mark their editor gave it. */
export function readTextFile(file: string, largestMib: number): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`${shortPath(file)} ${stats ? "is not a file" : "does not exist"}.`);
  if (stats.size > largestMib * MIB)
    throw new Error(`${shortPath(file)} is larger than the limit of ${largestMib} MiB.`);
  const { legacyHookDecode } =
    require("@exodus/bytes/encoding-lite.js") as typeof import("@exodus/bytes/encoding-lite.js");
  const text = legacyHookDecode(readFileSync(file));
  if (/[\0\ufffd]/.test(text)) throw new Error(`${shortPath(file)} is not UTF-8 text. Save it as UTF-8.`);
  if (!text.trim()) throw new Error(`${shortPath(file)} is empty.`);
  return text;
}
