import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { cucumber, root, scratch, stackproof } from "../helpers/run";
import { BROKEN, type Built, CORRECT, check, FAILING, filesIn, KNOWN, report, SECRET, withStack } from "./runs";

const FILES = ["badge.svg", "conformance.json", "index.html", "junit.xml", "messages.ndjson", "summary.md"];
const schema = JSON.parse(readFileSync(join(root, "schemas/conformance.schema.json"), "utf8"));
const validate = addFormats(new Ajv({ strictRequired: false, strictTypes: false })).compile(schema);

function xml(text) {
  assert.equal(XMLValidator.validate(text), true);
  const isArray = (name) => ["testsuite", "testcase"].includes(name);
  return new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "", isArray }).parse(text);
}

function assertNoVerdict(files, why) {
  assert.deepEqual(readdirSync(files.out).sort(), FILES);
  assert.ok(validate(files.conformance()), JSON.stringify(validate.errors));
  assert.equal(files.conformance().verdict, "error");
  assert.equal(xml(files.read("junit.xml")).testsuites.errors, "1");
  assert.match(files.read("badge.svg"), /no verdict/);
  for (const name of ["conformance.json", "junit.xml", "summary.md", "index.html"]) assert.match(files.read(name), why);
}

const jobSummary = join(scratch({ "summary.md": "An earlier step\n" }), "summary.md");
let broken: Built;
before(async () => {
  broken = await check(BROKEN, [], { GITHUB_ACTIONS: "true", GITHUB_STEP_SUMMARY: jobSummary, GITHUB_WORKSPACE: root });
});

test("--out writes six files, and says where the page is", () => {
  assert.deepEqual(readdirSync(broken.out).sort(), FILES);
  assert.match(broken.stderr, /^Report: .*index\.html$/m);
  assert.match(xml(broken.read("badge.svg")).svg.title, /^contract \d+\.\d+: nonconformant$/);
});

test("conformance.json meets its schema, with a result for each profile and scenario", () => {
  const statement = broken.conformance();
  assert.ok(validate(statement), JSON.stringify(validate.errors));
  assert.equal(statement.verdict, "nonconformant");
  const resultOf = (list, name) => list.find((each) => each.name === name).result;
  assert.deepEqual(
    ["core", "operational", "ui-profile", "http-discipline", "runtime"].map((name) =>
      resultOf(statement.profiles, name),
    ),
    ["conformant", "nonconformant", "not-run", "partial", "unclaimed"],
  );
  assert.equal(resultOf(statement.scenarios, KNOWN), "known-failure");
  assert.deepEqual(
    statement.scenarios.filter(({ result }) => result === "passed").map(({ name }) => name),
    broken.passed,
  );
});

test("junit.xml lists what was claimed, and fails only what failed", () => {
  const { testsuites } = xml(broken.read("junit.xml"));
  const cases = testsuites.testsuite.flatMap(({ testcase }) => testcase);
  const named = (kind) => cases.filter((each) => each[kind]).map(({ classname, name }) => `${classname}:${name}`);
  assert.deepEqual(named("failure"), broken.failed);
  assert.ok(named("skipped").includes(KNOWN));
  assert.deepEqual([testsuites.tests, testsuites.failures, testsuites.skipped].map(Number), [
    cases.length,
    broken.failed.length,
    named("skipped").length,
  ]);
  assert.ok(!testsuites.testsuite.some(({ name }) => name === "runtime"));
  assert.match(
    cases.find(({ failure }) => failure).failure["#text"],
    /expected: .*\nactual: .*<\/script>.*\nrequest: +curl/,
  );
});

test("no file holds a secret or a control character", () => {
  assert.match(broken.read("index.html"), /set-cookie: sid=\*\*\*; HttpOnly/);
  for (const name of FILES) assert.ok(!broken.read(name).includes(SECRET), name);
  for (const name of FILES.filter((each) => each !== "messages.ndjson"))
    assert.doesNotMatch(broken.read(name), /(?![\t\n])[\p{Cc}\u202e]/u, name);
});

test("in Markdown, a subject's text stays inside code", () => {
  const summary = broken.read("summary.md");
  const outside = summary.replace(/^(`{3,})text\n.*?\n\1$/gms, "").replace(/(`+)[^`\n].*?(?<!`)\1(?!`)/g, "");
  assert.match(summary, /<img src=x/);
  assert.doesNotMatch(outside, /<|forged|heading|`/);
});

test("on GitHub Actions, failures are annotated on stderr and the job summary grows", () => {
  const commands = broken.stderr.split("\n").filter((line) => line.startsWith("::"));
  assert.equal(commands.length, broken.failed.length);
  const title = FAILING.replace(":", "%3A");
  assert.match(
    commands[0],
    new RegExp(`^::error file=features/stack/operational.feature,line=\\d+,title=${title}::.*%0Aexpected`),
  );
  assert.equal(readFileSync(jobSummary, "utf8"), `An earlier step\n${broken.read("summary.md")}\n`);
});

test("report makes the same files of a run's messages as the run did", async () => {
  const again = await report([broken.messages]);
  assert.equal(again.code, 0);
  for (const name of readdirSync(again.out)) assert.ok(again.read(name) === broken.read(name), name);
});

test("a runner error leaves valid files that say what happened, and the specification", async () => {
  const files = filesIn(scratch());
  await stackproof(["stack", scratch({ "stack.json": "{" }), "--out", files.out]);
  assertNoVerdict(files, /not valid JSON/);
  assert.match(files.read("index.html"), /web responds to GET/);
});

/** Signals a run while it waits for its second answer. */
function interrupt(signal, start) {
  let running: ReturnType<typeof stackproof>;
  const stall = () => new Promise(() => running.child.kill(signal));
  return withStack({ ...CORRECT, "web /health": stall }, (stack) => {
    running = start(stack);
    return running;
  });
}

test("an interrupted run leaves valid files, in which no profile is conformant", async () => {
  const files = filesIn(scratch());
  await interrupt("SIGTERM", ({ env, dir }) => stackproof(["stack", dir, "--out", files.out], { env }));
  assertNoVerdict(files, /interrupted by SIGTERM/);
  assert.equal(files.conformance().counts.passed, 1);
  assert.ok(files.conformance().profiles.every(({ result }) => result !== "conformant"));
});

test("a killed run leaves nothing of an earlier one", async () => {
  const out = scratch(Object.fromEntries(FILES.map((name) => [name, "conformant"])));
  await interrupt("SIGKILL", ({ env, dir }) => stackproof(["stack", dir, "--out", out], { env }));
  assert.deepEqual(readdirSync(out), ["messages.ndjson"]);
  assertNoVerdict(await report([join(out, "messages.ndjson")], out), /is cut off/);
});

test("stock cucumber-js writes the page as a formatter, and messages that report reads", async () => {
  const { out, read, messages } = filesIn(scratch());
  const formats = ["--format", `./support/cucumber/load-html.js:${out}/page.html`, "--format", `message:${messages}`];
  const outcome = await withStack(CORRECT, ({ env, dir }) =>
    cucumber(formats, { env: { ...env, IDP_STACK_PATH: dir } }),
  );
  assert.equal(outcome.verdict, "conformant");
  assert.match(read("page.html"), /<title>Conformant: correct/);
  assert.equal((await report([messages])).conformance().verdict, "conformant");
});

test("the formatter writes its page after a signal too", async () => {
  const { out, read } = filesIn(scratch());
  const formats = ["--format", `./support/cucumber/load-html.js:${out}/page.html`];
  await interrupt("SIGINT", ({ env }) => cucumber(formats, { env }));
  assert.match(read("page.html"), /interrupted by SIGINT.*<\/html>/s);
});
