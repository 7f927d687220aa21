import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { cucumber, scratch, stackproof } from "../helpers/run";
import { HTTP_ONLY, stackFor } from "../helpers/stack";

const CLEAN = JSON.stringify(
  { contractProfiles: ["status-profile"], capabilities: { status: { enabled: true } }, owner: "Zoë" },
  null,
  2,
);
const FAILING = "operational:web health payload semantics are stable";
const RENAMED = { "web /health": { body: '{"status":"pass","serviceId":"web","description":"IDP Web Server"}' } };

describe("stack.json", { concurrency: 2 }, () => {
  for (const [how, content, path = ""] of [
    ["with a byte-order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}\r\n`],
    ["as UTF-16, by PowerShell", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["and named by its own path", CLEAN, "stack.json"],
  ]) {
    test(`is read when saved ${how}`, async (t) => {
      const { env } = await stackFor(t);
      const IDP_STACK_PATH = join(scratch({ "my stack (v2) [new]/stack.json": content }), "my stack (v2) [new]", path);
      const outcome = await stackproof(["stack"], { env: { ...env, IDP_STACK_PATH } });
      assert.deepEqual([outcome.passed.length, outcome.verdict], [3, "conformant"]);
    });
  }

  for (const [what, content, message] of [
    [
      "a trailing comma",
      '{\n  "capabilities": {},\n}',
      /stack\.json:3:1: not valid JSON: .*no comma before a closing brace/,
    ],
    ["a comment", '// mine\n{"capabilities": {}}', /stack\.json:1:1: not valid JSON: JSON has no comments/],
    ["curly quotes", "{“capabilities”: {}}", /stack\.json:1:2: .*straight double quotes/],
    [
      "a quoted boolean",
      CLEAN.replace("true", '"true"'),
      /stack\.json:7:18: capabilities\.status\.enabled must be true or false, but is "true"/,
    ],
    [
      "a misspelt required field",
      CLEAN.replace("capabilities", "capabilites"),
      /stack\.json:5:\d+: .*"capabilites"; did you mean "capabilities"/,
    ],
    ["a misspelt claim", CLEAN.replace("contractProfiles", "contract_profile"), /did you mean "contractProfiles"/],
    [
      "a field given twice",
      '{"capabilities": {}, "capabilities": {}}',
      /stack\.json:1:22: the field "capabilities" is given twice/,
    ],
    [
      "a version without quotes",
      '{"capabilities": {}, "contractVersion": 1.0}',
      /contractVersion must be a string, but is 1/,
    ],
    [
      "a version from the future",
      '{"capabilities": {}, "contractVersion": "1.10"}',
      /contractVersion 1\.10 is newer than this suite's contract/,
    ],
    ["a version before the first", '{"capabilities": {}, "contractVersion": "0.1.0"}', /older than any contract/],
    ["an empty file", "\n", /stack\.json is empty/],
    ["another encoding", Buffer.from(CLEAN, "latin1"), /stack\.json is not UTF-8/],
    [
      "a file past the size limit",
      `{"capabilities": {}, "x": "${"x".repeat(1 << 20)}"}`,
      /larger than the limit of 1 MiB/,
    ],
    ["nesting past the limit", "[".repeat(100_000), /nested deeper than the limit of 100 levels/],
    [
      "a known failure that is no scenario",
      '{"capabilities": {}, "knownFailures": {"core:web respond to GET /": "x"}}',
      /names no scenario of the suite\. Remove it.*"core:web responds to GET \/"/,
    ],
  ]) {
    test(`with ${what} is refused with the cause`, async () => {
      const outcome = await stackproof(["stack", scratch({ "stack.json": content })]);
      assert.match(outcome.error, message);
      assert.deepEqual([outcome.code, outcome.lines.length, outcome.stderr], [1, 1, ""]);
    });
  }

  test("that is missing is named", async () => {
    assert.match((await stackproof(["stack", scratch()])).error, /stack\.json does not exist/);
    assert.match(
      (await stackproof(["stack", "no/such/folder"])).error,
      /"no\/such\/folder" is not a folder with a stack\.json/,
    );
  });

  test("a known failure keeps exit 0, and makes the verdict partial", async (t) => {
    const { dir, env } = await stackFor(t, {
      ...RENAMED,
      manifest: { ...HTTP_ONLY, knownFailures: { [FAILING]: "renamed next week" } },
    });
    for (const outcome of [
      await stackproof(["stack", dir], { env }),
      await cucumber([], { env: { ...env, IDP_STACK_PATH: dir } }),
    ]) {
      const [{ level, test: name, reason, error }] = outcome.all("contract test failed as expected");
      assert.deepEqual(
        [outcome.code, outcome.verdict, level, name, reason],
        [0, "partial", "warn", FAILING, "renamed next week"],
      );
      assert.match(error, /serviceId is "web"/);
    }
  });

  test("a known failure that now passes fails the run", async (t) => {
    const { dir, env } = await stackFor(t, {
      manifest: { ...HTTP_ONLY, knownFailures: { [FAILING]: "renamed next week" } },
    });
    const outcome = await stackproof(["stack", dir], { env });
    assert.deepEqual([outcome.code, outcome.failed], [1, [FAILING]]);
    assert.match(outcome.all("contract test failed")[0].error, /now passes\. Remove it from knownFailures/);
  });
});
