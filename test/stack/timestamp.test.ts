import assert from "node:assert/strict";
import { test } from "node:test";
import { parseTimestamp } from "../../world/timestamp";

const LEAP_DAY_NOON = Date.UTC(2024, 1, 29, 12) / 1000;

const FRACTIONS_AFTER_NOON = {
  "2024-02-29T12:00:00Z": 0,
  "2024-02-29T12:00:00.5Z": 0.5,
  "2024-02-29T12:00:00,25Z": 0.25,
  "2024-02-29T12:00:00.123456789012Z": 0.123456789012,
  "2024-02-29T12:00:00+00:00": 0,
  "2024-02-29T17:45:00+05:45": 0,
  "2024-02-29T08:30:00-03:30": 0,
  "2024-03-01T02:00:00+14:00": 0,
  "2024-02-29T13:00:00+0100": 0,
  "2024-02-29T13:00:00+01": 0,
  "20240229T120000Z": 0,
};

const NOT_TIMESTAMPS = [
  "",
  "1",
  1709208000,
  null,
  "2024-02-29",
  "2024-02-29T12:00:00",
  "2024-02-29 12:00:00Z",
  "Thu, 29 Feb 2024 12:00:00 GMT",
  "2024-2-9T12:00:00Z",
  "2023-02-29T12:00:00Z",
  "2100-02-29T12:00:00Z",
  "2024-04-31T12:00:00Z",
  "2024-13-01T12:00:00Z",
  "2024-02-00T12:00:00Z",
  "2024-02-29T25:00:00Z",
  "2024-02-29T12:60:00Z",
  "2024-02-29T12:00:60Z",
  "2024-02-29T12:00:00.Z",
  "2024-02-29T12:00:00+25:00",
  "2024-02-29T12:00:00+01:60",
  "2024-02-29T12:00:00+00:00Z",
  "2024-02-29T12:00:00Z[UTC]",
  "2024-02-29T12:00:00Z\n",
];

test("a timestamp is read in any zone, with any number of fraction digits", () => {
  for (const [text, fraction] of Object.entries(FRACTIONS_AFTER_NOON)) {
    assert.deepEqual(parseTimestamp(text), { seconds: LEAP_DAY_NOON, fraction }, text);
  }
});

test("what has no zone, does not exist or is not ISO 8601 is no timestamp", () => {
  assert.deepEqual(NOT_TIMESTAMPS.filter(parseTimestamp), []);
});
