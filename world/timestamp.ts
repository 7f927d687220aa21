import { fullFormats } from "ajv-formats/dist/formats";

/** The fraction is kept apart, since a Date would round it to milliseconds and so shift an age by a second. */
export interface Instant {
  seconds: number;
  fraction: number;
}

export const TIMESTAMP = "an ISO 8601 date and time that exists, with Z or an offset";

const EXTENDED = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?:Z|([+-]\d\d)(?::?(\d\d))?)$/i;
const BASIC = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(?:(\d\d)(?:[.,](\d+))?)?(?:Z|([+-]\d\d)(\d\d)?)$/i;
const { validate: exists } = fullFormats["date-time"] as { validate(rfc3339: string): boolean };

export function parseTimestamp(value: unknown): Instant | undefined {
  const parts = typeof value === "string" && (EXTENDED.exec(value) ?? BASIC.exec(value));
  if (!parts) return undefined;
  const [, year, month, day, hour, minute, second = "00", fraction = "0", offsetHours = "+00", offsetMinutes = "00"] =
    parts;
  const at = (seconds: string) => `${year}-${month}-${day}T${hour}:${minute}:${seconds}${offsetHours}:${offsetMinutes}`;
  if (!exists(at(second))) return undefined;
  return { seconds: Date.parse(at("00")) / 1000 + Number(second), fraction: Number(`0.${fraction}`) };
}

export function secondsBetween(from: Instant, to: Instant): number {
  return to.seconds - from.seconds + (to.fraction - from.fraction);
}
