import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { readMessages } from "../../support/report/read-messages";
import { groupsOf } from "../../support/report/run-report";
import { mergeShards } from "../../support/report/shards";
import { outcomeOf } from "../../support/report/verdict";
import { scratch } from "../helpers/run";
import { type Built, CORRECT, check, report } from "./runs";

// Each has servers of its own, on other ports.
let whole: Built;
let first: Built;
let second: Built;
before(async () => {
  [whole, first, second] = await Promise.all(
    [[], ["--shard", "1/2"], ["--shard", "2/2"]].map((args) => check(CORRECT, args)),
  );
});

const fileOf = (text) => join(scratch({ "given.ndjson": text }), "given.ndjson");
const linesOf = (run) => run.read("messages.ndjson").trimEnd().split("\n");
const without = (pattern) => (lines) => lines.filter((line) => !pattern.test(line)).join("\n");
const runsOf = async (...files) => mergeShards(await Promise.all(files.map(readMessages)));

function withRecord(run, change) {
  const envelopes = linesOf(run).map((line) => JSON.parse(line));
  const { attachment } = envelopes.find((each) => each.attachment?.fileName === "stackproof-run.json");
  const record = JSON.parse(attachment.body);
  change(record);
  attachment.body = JSON.stringify(record);
  return fileOf(envelopes.map((envelope) => JSON.stringify(envelope)).join("\n"));
}

function assertNoVerdict(run, why) {
  assert.match(run.error, why);
  assert.equal(outcomeOf(run), "error");
  assert.ok(groupsOf(run).every(({ standing }) => standing !== "conformant"));
}

test("a full set of shards, in any order, has the result of the whole run", async () => {
  const merged = await report([second.messages, first.messages]);
  const essence = ({ verdict, shard, counts, profiles, scenarios }) => [
    { verdict, shard, counts },
    profiles.map(({ name, result, counts }) => [name, result, counts]),
    scenarios.map(({ name, result, cause }) => [name, result, cause]),
  ];
  assert.equal(first.verdict, "partial");
  assert.equal(merged.code, 0);
  assert.equal(merged.conformance().verdict, "conformant");
  assert.deepEqual(essence(merged.conformance()), essence(whole.conformance()));
});

test("a failure in any shard fails the whole", async () => {
  const failing = await check({ ...CORRECT, "*": { status: 500 } }, ["--shard", "2/2"]);
  const [run] = await runsOf(first.messages, failing.messages);
  assert.equal(outcomeOf(run), "nonconformant");
});

test("a shard whose share is empty takes nothing from the whole", async () => {
  const shards = await Promise.all(
    ["1/2", "2/2"].map((shard) => check(CORRECT, ["--name", "web responds to GET /", "--shard", shard])),
  );
  assert.ok(shards[1].error);
  const [run] = await runsOf(...shards.map(({ messages }) => messages));
  assert.equal(outcomeOf(run), "partial");
});

test("a missing shard is said in every file, and exits 1", async () => {
  const alone = await report([first.messages]);
  assert.equal(alone.code, 1);
  assert.equal(alone.conformance().verdict, "error");
  for (const text of [alone.stderr, ...["index.html", "junit.xml", "summary.md"].map(alone.read)])
    assert.match(text, /Shard 2\/2 is missing/);
});

test("a shard that is given twice is said", async () => {
  const [run] = await runsOf(first.messages, second.messages, first.messages);
  assertNoVerdict(run, /Shard 1\/2 is given twice/);
});

test("a shard that is cut off is said", async () => {
  const [run] = await runsOf(first.messages, fileOf(linesOf(second).slice(0, -3).join("\n")));
  assertNoVerdict(run, /Shard 2\/2: .* is cut off/);
});

const MISMATCHES = {
  "another subject (name: other)": (record) => Object.assign(record.subject, { name: "other" }),
  "another subject (Capabilities: none)": (record) => Object.assign(record.subject.facts, { Capabilities: "none" }),
  "contract version differs": (record) => Object.assign(record, { contractVersion: "0.9" }),
  "suite version differs": (record) => Object.assign(record, { suiteVersion: "0.0.1" }),
  "number of shards differs": (record) => Object.assign(record.shard, { total: 3 }),
  "specification differs": (record) => Object.assign(record.schemas, { "health.schema.json": "{}" }),
};
for (const [words, change] of Object.entries(MISMATCHES))
  test(`a shard is not merged: ${words}`, async () => {
    const [run] = await runsOf(first.messages, withRecord(second, change));
    assertNoVerdict(run, new RegExp(words.replace(/[()]/g, "\\$&")));
  });

test("the shards of two subjects of one name are two columns, named by what tells them apart", async () => {
  const rival = (run) => withRecord(run, (record) => Object.assign(record.subject.facts, { Capabilities: "ui" }));
  const built = await report([first.messages, rival(second), rival(first), second.messages]);
  assert.match(built.read("index.html"), /<title>2 of 2 conformant.*correct \(ui\)/s);
});

test("a shard of another selection is not merged", async () => {
  const narrowed = await check(CORRECT, ["--tags", "@core", "--shard", "2/2"]);
  const [run] = await runsOf(first.messages, narrowed.messages);
  assertNoVerdict(run, /selection of scenarios differs/);
});

const FLAWS = [
  ["an empty file", () => "\n", /is empty/],
  ["the command's own output", () => whole.stdout, /is not a file of Cucumber messages/],
  ["conformance.json", () => whole.read("conformance.json"), /is not a file of Cucumber messages/],
  ["a file without its last line", without(/^{"testRunFinished"/), /is cut off/],
  ["a file that ends within a line", (lines) => lines.join("\n").slice(0, -10), /is cut off/],
  ["a file with a broken line", (lines) => lines.with(4, "{").join("\n"), /line 5 is not a Cucumber message/],
  ["a file without the scenarios' ends", without(/^{"testCaseFinished"/), /lacks the messages of some scenarios/],
  ["a file without a scenario", without(/^{"pickle".*web responds to GET/), /lacks the messages of some scenarios/],
  ["a file without the steps' results", without(/^{"testStepFinished"/), /lacks the messages of some scenarios/],
  ["a file without a record", without(/stackproof-run\.json/), /has no record of a Stackproof run/],
  ["two runs in one file", (lines) => [...lines, ...lines].join("\n"), /holds more than one run/],
  ["a run in which all was skipped", (lines) => lines.join("\n").replaceAll("PASSED", "SKIPPED"), /checked nothing/],
];
for (const [what, make, why] of FLAWS)
  test(`${what} gives no verdict`, async () => assertNoVerdict(await readMessages(fileOf(make(linesOf(whole)))), why));

test("a record of an unknown format gives no verdict", async () => {
  const file = withRecord(whole, (record) => Object.assign(record, { format: 2 }));
  assertNoVerdict(await readMessages(file), /format 2.*Upgrade Stackproof/);
});

test("a record that lacks a part gives no verdict", async () => {
  assertNoVerdict(await readMessages(withRecord(whole, (record) => delete record.groups)), /record has no groups/);
});

test("a folder in place of a file is said", async () => {
  assertNoVerdict(await readMessages(whole.out), /is a folder.*messages\.ndjson/);
});

test("messages that were saved on Windows read as clean ones", async () => {
  assert.equal(outcomeOf(await readMessages(fileOf(`\ufeff${linesOf(whole).join("\r\n")}\r\n`))), "conformant");
});

test("an unreadable input is said beside the readable ones, and exits 1", async () => {
  const built = await report([whole.messages, "no-such.ndjson"]);
  assert.equal(built.code, 1);
  assert.match(built.stderr, /no-such\.ndjson does not exist/);
  assert.match(built.read("index.html"), /<title>1 of 2 conformant.*no-such\.ndjson does not exist/s);
});

test("two runs of one subject are two columns, and the files of a single run go", async () => {
  const stale = { "conformance.json": "{}", "junit.xml": "", "badge.svg": "" };
  const out = scratch({ ...stale, "messages.ndjson": whole.read("messages.ndjson") });
  const built = await report([whole.messages, join(out, "messages.ndjson")], out);
  assert.equal(built.code, 0);
  assert.deepEqual(readdirSync(out).sort(), ["index.html", "messages.ndjson", "summary.md"]);
  assert.match(built.read("index.html"), /correct \(1\).*correct \(2\)/s);
  assert.ok(built.read("messages.ndjson") === whole.read("messages.ndjson"));
});

test("an input with the name of an output is not replaced", async () => {
  const out = scratch({ "conformance.json": "precious" });
  const refused = await report([join(out, "conformance.json")], out);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /is an input, and the report would replace it/);
  assert.equal(readFileSync(join(out, "conformance.json"), "utf8"), "precious");
});
