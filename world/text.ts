import { mask } from "./secrets";

export const LONGEST_TEXT = 16_384;

/** Control characters but tab and line feed, direction overrides, and what XML cannot hold. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u2028\u2029\ufffe\uffff]/gu;

/** Makes text from a stack or plugin fit for any output: masked, cut with a mark, and free of control characters. */
export function harmless(text: string, limit = LONGEST_TEXT): string {
  // Masking comes first, since half a secret would no longer be recognised.
  const masked = mask(text).replaceAll("\r\n", "\n");
  const cut =
    masked.length > limit ? `${masked.slice(0, limit)}… [cut: ${masked.length - limit} more characters]` : masked;
  return printable(cut);
}

/** Fields that identify something are left unmasked, even where a password happens to be one of their words. */
export function harmlessJson(value: object, identifiers: string[] = []): string {
  return JSON.stringify(value, (key, inner) => {
    if (typeof inner !== "string") return inner;
    return identifiers.includes(key) ? printable(inner) : harmless(inner);
  });
}

export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** One word of a POSIX shell command. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function splitList(list: string): string[] {
  return list
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
