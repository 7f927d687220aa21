import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { readSamples } from "../../support/config/contracts";
import { tagged } from "../../world/plugin/protocol";
import { scratch } from "../helpers/run";

const read = (content, name = "c.yaml") => readSamples([name], scratch({ [name]: content }))[0].contract;

describe("a YAML scalar is what PyYAML makes of it", () => {
  for (const [text, value] of [
    ["no", false],
    ["On", true],
    ["n", "n"],
    ["'no'", "no"],
    ["!!str 1", "1"],
    ["~", null],
    ["", null],
    ["010", 8],
    ["089", "089"],
    ["0o7", "0o7"],
    ["-0x1F", -31],
    ["1_000", 1000],
    ["1:30", 90],
    ["12345678901234567890", tagged("int", "12345678901234567890")],
    ["1.0", tagged("float", "1")],
    ["1.10", 1.1],
    ["1e3", "1e3"],
    ["1.5e-3", 0.0015],
    ["0.7.4", "0.7.4"],
    ["-.inf", tagged("float", "-Infinity")],
    ["2024-02-29", tagged("date", "2024-02-29")],
    ["2024-2-9", "2024-2-9"],
    ["2024-2-9 3:04:05.1 -5", tagged("datetime", "2024-02-09T03:04:05.100000-05:00")],
    ["!!binary aGk=", tagged("bytes", "aGk=")],
  ])
    test(text || "nothing", () => assert.deepEqual(read(`a: ${text}`), { a: value }));
});

test("anchors are written out, a mapping's own keys win over merged ones, and the first merge over the next", () => {
  const { c, d } = read("a: &a {x: 1, y: 1}\nb: &b {x: 2, z: 2}\nc: {y: 3, <<: [*a, *b]}\nd: *b");
  assert.deepEqual({ c, d }, { c: { x: 1, y: 3, z: 2 }, d: { x: 2, z: 2 } });
});

test("a contract saved on Windows is the same as a clean one", () => {
  const text = "\ufeffid: é\r\nsql: |\r\n  a\r\n  b\r\n";
  for (const saved of [text, Buffer.from(text, "utf16le")]) assert.deepEqual(read(saved), { id: "é", sql: "a\nb\n" });
});

test("a carriage return alone ends a line, and so a comment", () => {
  assert.deepEqual(read("# orders\rid: a\r"), { id: "a" });
});

test("JSON keeps its floats, its large integers and the order of its keys", () => {
  assert.deepEqual(
    read('{"b": 1.0, "1": 9007199254740993}', "c.json"),
    tagged("pairs", [
      ["b", tagged("float", "1")],
      ["1", tagged("int", "9007199254740993")],
    ]),
  );
});

describe("a broken contract is refused, with the place and the cause", () => {
  const levels = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
  for (const [title, content, message] of [
    ["empty", "", /c\.yaml is empty/],
    ["a list", "- a", /holds a list, not a mapping/],
    ["bad syntax", "a: 1\n\tb: 2", /c\.yaml:2:1: not valid YAML/],
    ["two documents", "a: 1\n---\nb: 2", /c\.yaml:2:1: a second document/],
    ["a date that does not exist", "a: 2023-02-29", /c\.yaml:1:4: .*not a date that exists/],
    ["an unknown tag", "a: !!python/object b", /the tag !!python\/object cannot be read/],
    ["an unquoted template", "a: {{ name }}", /put it in quotes/],
    ["an alias of itself", "a: &a [*a]", /\*a has no finished anchor/],
    ["aliases that multiply", ["a0: &a0 x", ...levels].join("\n"), /limit of 1000000 values/],
    ["deep nesting", `a: ${"[".repeat(200)}${"]".repeat(200)}`, /limit of 100 levels/],
  ])
    test(title, () => assert.throws(() => read(content), message));

  test("JSON with a syntax error, or nested too deeply", () => {
    assert.throws(() => read('{\n"a": 1,}', "c.json"), /c\.json:2:8: not valid JSON/);
    assert.throws(() => read(`{"a": ${"[".repeat(100)}${"]".repeat(100)}}`, "c.json"), /limit of 100 levels/);
  });

  test("a glob that matches nothing", () => {
    assert.throws(() => readSamples(["*.yaml"], scratch()), /"\*\.yaml" matches no file/);
  });
});
