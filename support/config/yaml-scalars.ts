// YAML 1.1's scalar types as PyYAML has them, because that is how a plugin's host reads a contract. The yaml package's
// own 1.1 schema differs: it takes y and n for booleans and 1e3 for a number, and loses the date in a timestamp.
import { type Json, tagged } from "../../world/plugin/protocol";
import { float, integer } from "./exact-json";

interface ScalarType {
  /** The plain scalars that have this type without a tag. */
  implied?: RegExp;
  read(text: string): Json;
}

const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|([-+])(\d\d?)(?::(\d\d))?))?)?$/;

export const SCALAR_TYPES: Record<string, ScalarType> = {
  null: { implied: /^(~|null|Null|NULL|)$/, read: () => null },
  bool: {
    implied: /^([Yy]es|YES|[Nn]o|NO|[Tt]rue|TRUE|[Ff]alse|FALSE|[Oo]n|ON|[Oo]ff|OFF)$/,
    read: (text) => /^(yes|true|on)$/i.test(text),
  },
  int: { implied: /^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/, read: readInteger },
  float: {
    implied:
      /^(([-+]?\d[\d_]*\.|\.\d)[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/,
    read: readFloat,
  },
  timestamp: { implied: new RegExp(`^(?=\\d{4}-\\d\\d-\\d\\d$|.*:)${TIMESTAMP.source.slice(1)}`), read: readTimestamp },
  binary: { read: (text) => tagged("bytes", text) },
  str: { implied: /^/, read: (text) => text },
};

/** A number's sign, and its digits in groups: 1:30 is in base 60. */
function split(text: string): [isNegative: boolean, groups: string[]] {
  return [text.startsWith("-"), text.replace(/^[-+]|_/g, "").split(":")];
}

function readInteger(text: string): Json {
  const [isNegative, groups] = split(text.replace(/^([-+]?)0(?=[\d_]*\d)/, "$10o"));
  const size = groups.reduce((sum, group) => sum * 60n + BigInt(group), 0n);
  return integer(isNegative ? -size : size);
}

function readFloat(text: string): Json {
  const [isNegative, groups] = split(text.replace(/\.inf/i, "Infinity"));
  const size = groups.reduce((sum, group) => sum * 60 + Number(group), 0);
  return float(isNegative ? -size : size);
}

function readTimestamp(text: string): Json {
  const [, year, month, day, hour, minute, second, fraction = "", zone, sign = "+", zoneHours, zoneMinutes] =
    TIMESTAMP.exec(text) ?? [];
  const two = (digits = "0") => digits.padStart(2, "0");
  const date = `${year}-${two(month)}-${two(day)}`;
  const moment = `${date}T${two(hour)}:${two(minute)}:${two(second)}`;
  if (!new Date(`${moment}Z`).toJSON()?.startsWith(moment) || year === "0000")
    throw new Error("it is not a date that exists");
  if (!hour) return tagged("date", date);
  const offset = zone ? `${sign}${two(zoneHours)}:${two(zoneMinutes)}` : "";
  return tagged("datetime", `${moment}.${fraction.padEnd(6, "0").slice(0, 6)}${offset}`);
}
