import { splitList } from "../../world/text";

/** CI systems pass an empty string for a variable that is not set. */
export function variable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

export function listVariable(name: string): string[] | undefined {
  const value = variable(name);
  return value === undefined ? undefined : splitList(value);
}

export function wholeNumber(source: string, text: string, largest: number): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= largest) return Number(text);
  throw new Error(`${source} must be a whole number from 1 to ${largest}, not "${text}".`);
}

export function portVariable(name: string): number | undefined {
  const value = variable(name);
  return value === undefined ? undefined : wholeNumber(name, value, 65_535);
}

export function milliseconds(flag: string, given: string | undefined, name: string, fallback: number): number {
  const text = given ?? variable(name);
  return text === undefined ? fallback : wholeNumber(`${given === undefined ? name : flag} (in ms)`, text, 3_600_000);
}

export function urlVariable(name: string, fallback: string): URL {
  const value = variable(name) ?? fallback;
  if (/^https?:\/\//i.test(value) && URL.canParse(value)) return new URL(value);
  // In a value that is no URL, the usual masking cannot tell where the credentials are.
  const shown = value.replace(/^(\w+:\/\/)?.*@/s, "$1***@");
  throw new Error(`${name} must be a URL that starts with http:// or https://, such as ${fallback}, not "${shown}".`);
}
