import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { cucumber, scratch, stackproof } from "../helpers/run";
import { stackFor } from "../helpers/stack";

const FEATURE = `\ufeff@house-rules\r
Feature: House rules\r
  Scenario: the service has a short name\r
    When I request "/" from the BFF\r
    Then the response body matches "named.schema.json"\r
    And its name has at most 7 letters\r
`;
const STEPS = `
import { RuleBroken, Then } from "stackproof/steps";
Then("its name has at most {int} letters", function (most: number) {
  const name = String(this.stack.response.field("service"));
  if (name.length > most) throw new RuleBroken({ message: "The name is too long.", actual: name });
});`;
const FILES = {
  "stack.json": { contractProfiles: ["core"], capabilities: {} },
  "features/house.feature": FEATURE,
  "features/schemas/named.schema.json": { required: ["service"] },
  "steps/house.ts": STEPS,
};
const OWN = "house-rules:the service has a short name";

async function check(t, files) {
  const { env } = await stackFor(t);
  return stackproof(["stack", scratch({ ...FILES, ...files })], { env });
}

describe("features and steps beside the manifest", { concurrency: 2 }, () => {
  test("run after ours, in an ES module package too, through either interface", async (t) => {
    const { env } = await stackFor(t);
    const dir = scratch({ ...FILES, "package.json": { type: "module" } });
    for (const outcome of [
      await stackproof(["stack", dir], { env }),
      await cucumber([], { env: { ...env, IDP_STACK_PATH: dir } }),
    ]) {
      assert.deepEqual(
        [outcome.verdict, outcome.passed.length, outcome.passed.at(-1)],
        ["conformant", 6, OWN],
        outcome.stdout,
      );
    }
  });

  test("may print, and have any name", async (t) => {
    const { env } = await stackFor(t);
    const files = {
      "features/house.feature": FEATURE.replace("the service has", "C++ has"),
      "steps/noise.js": 'console.log("hello")',
    };
    const outcome = await stackproof(["stack", scratch({ ...FILES, ...files }), "--name", "C++ has a short name"], {
      env,
    });
    assert.deepEqual([outcome.passed, outcome.stderr], [["house-rules:C++ has a short name"], "hello\n"]);
  });

  test("can send a body, which the curl line repeats with its secrets masked", async (t) => {
    const { env } = await stackFor(t, { "bff /": (_answer, { headers }) => ({ body: headers["content-length"] }) });
    const steps = `import { Then } from "stackproof/steps";
Then("I post", async function () {
  const reply = await this.stack.request("bff", "/", { method: "POST", body: '{"password":"x"}' });
  throw reply.broken("says " + reply.text);
});`;
    const dir = scratch({
      ...FILES,
      "features/house.feature": "Feature: F\nScenario: post\nThen I post",
      "steps/house.ts": steps,
    });
    const [{ test: name, error, curl }] = (await stackproof(["stack", dir, "--tags", "@custom"], { env })).all(
      "contract test failed",
    );
    assert.equal(name, "custom:post");
    assert.match(error, /says 16\.$/);
    assert.match(curl, /^curl -i -X POST --data-raw '{"password":"\*\*\*"}' http/);
  });

  for (const [what, files, message] of [
    [
      "a broken rule",
      { "features/house.feature": FEATURE.replace("7", "3") },
      /^The name is too long\.\nactual: +idp-bff$/,
    ],
    ["an undefined step", { "steps/house.ts": "" }, /undefined/],
    [
      "a pending step",
      { "steps/house.ts": 'import { Then } from "@cucumber/cucumber"; Then(/^its name/, () => "pending");' },
      /pending/,
    ],
    [
      "a mistake in a step",
      { "steps/house.ts": STEPS.replace("this.stack.", "this.stak.") },
      /undefined.*\n +at .*house\.ts:4/,
    ],
  ]) {
    test(`fail on ${what}`, async (t) => {
      const outcome = await check(t, files);
      assert.deepEqual([outcome.code, outcome.failed], [1, [OWN]]);
      assert.match(outcome.all("contract test failed")[0].error, message);
    });
  }

  for (const [what, files, message] of [
    ["steps that don't compile", { "steps/house.ts": "Then(" }, /house\.ts could not be loaded: .*'\)' expected/s],
    [
      "a feature that doesn't parse",
      { "features/house.feature": "Scenario: no feature" },
      /house\.feature: \(1:1\): expected/,
    ],
    [
      "a BeforeAll that throws",
      { "steps/all.js": 'require("@cucumber/cucumber").BeforeAll(() => { throw new Error("no database"); });' },
      /no database/,
    ],
  ]) {
    test(`end in a runner error with ${what}`, async (t) => {
      const outcome = await check(t, files);
      assert.equal(outcome.code, 1);
      assert.match(outcome.error, message);
    });
  }
});

test("a browser that dies is a runner error, not the stack's failure", async (t) => {
  const { env } = await stackFor(t);
  const dir = scratch({
    ...FILES,
    "features/house.feature":
      'Feature: F\nScenario: s\nWhen I open "/" in a browser\nAnd the browser dies\nThen the page shows:\n| System Status |',
    "steps/house.ts":
      'import { When } from "stackproof/steps"; When("the browser dies", function () { return this.stack.tab.page.context().browser().close(); });',
  });
  const outcome = await stackproof(["stack", dir, "--tags", "@custom", "--timeout", "4000"], { env });
  assert.match(outcome.error, /The browser died/);
});
