import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { scratch } from "../helpers/run";
import { check, failureText, fixture, needsPython, python } from "./helpers";

const ECHO = fixture("echo.mjs");
const FAULTY = `${fixture("faulty.mjs")}:HoldsMap`;
const PLAIN = "plugin:a plan is plain JSON";

const withManifest = (manifest, files = {}, flags = []) =>
  check([scratch({ "plugin.json": manifest, ...files }), ...flags]);

describe("plugin.json", () => {
  test("a provider's apply is skipped by default, which does not count against it", async () => {
    const outcome = await withManifest({ plugin_class: ECHO });
    assert.deepEqual(outcome.skipped, [
      "plugin:apply returns an execution result",
      "plugin:apply accounts for every action",
    ]);
    assert.equal(outcome.verdict, "conformant");
    assert.deepEqual(outcome.all("contract run finished")[0].unclaimedBatches, ["awkward-contracts"]);
  });

  test("a skip is reported with its reason", async () => {
    const outcome = await withManifest({ plugin_class: FAULTY, skip: { [PLAIN]: "by design" } });
    assert.equal(outcome.all("contract test skipped").find(({ test }) => test === PLAIN).reason, "by design");
    assert.deepEqual([outcome.verdict, outcome.code], ["partial", 0]);
  });

  test("a known failure keeps exit 0", async () => {
    const outcome = await withManifest({ plugin_class: FAULTY, knownFailures: { [PLAIN]: "soon" } });
    assert.equal(outcome.all("contract test failed as expected")[0].reason, "soon");
    assert.deepEqual([outcome.verdict, outcome.code], ["partial", 0]);
  });

  test("a known failure that passes fails the run", async () => {
    const outcome = await withManifest({ plugin_class: ECHO, knownFailures: { [PLAIN]: "soon" } });
    assert.match(failureText(outcome), /Remove it from knownFailures/);
    assert.equal(outcome.code, 1);
  });

  test("a relative path that the constructor cannot find earns a hint", async () => {
    const outcome = await withManifest({ plugin_class: ECHO, init_kwargs: { template: "a.txt" } }, { "a.txt": "" });
    assert.match(failureText(outcome), /write it as \{"\$path": "a.txt"\}/);
  });

  test("an author's own features see init_kwargs and the sample contracts", async () => {
    const manifest = {
      plugin_class: ECHO,
      init_kwargs: { project: "port", template: { $path: "a.txt" } },
      sample_contracts: ["local", "contracts/*.{yaml,json}", { id: "inline", note: "a\u2028b" }],
    };
    const outcome = await withManifest(`\ufeff${JSON.stringify(manifest, null, 2).replaceAll("\n", "\r\n")}`, {
      "a.txt": "from a file",
      "contracts/a.yaml": "id: from-yaml",
      "contracts/b.json": { id: "from-json" },
      "features/own.feature": `@own
        Feature: Own rules
          Scenario: arguments
            Then the plan has an action with:
              | params.project  | port        |
              | params.template | from a file |
          Scenario: samples
            Then the ids are "harbour-arrivals,from-yaml,from-json,inline"
          Scenario: refusal
            Given the contract:
              """
              id: forbidden
              """
            Then planning is refused with "is taken"
          Scenario: no refusal
            Then planning is refused with "is taken"
          Scenario: missing action
            Then the plan has an action with:
              | op | drop |
          Scenario: unwanted action
            Then the plan has no action with:
              | op | echo |
          Scenario: missing file
            Then the planned file "README.md" contains "port"`,
      "steps/own.mts": `import assert from "node:assert";
        import { Then } from "stackproof/steps";
        Then("the ids are {string}", async function (expected: string) {
          const ids: unknown[] = [];
          await this.plugin.eachPlan(([action]) => void ids.push(action.resource_id));
          assert.equal(ids.join(), expected);
          assert.equal((await this.plugin.plan({ id: "mine" }))[0].resource_id, "mine");
        });`,
    });
    assert.equal(outcome.error, undefined);
    assert.deepEqual(
      outcome.passed.filter((name) => name.startsWith("own:")),
      ["own:arguments", "own:samples", "own:refusal"],
    );
    assert.deepEqual(outcome.failed, [
      "own:no refusal",
      "own:missing action",
      "own:unwanted action",
      "own:missing file",
    ]);
  });

  test("a Python plugin gets the types that its host would give it", needsPython, async () => {
    const outcome = await withManifest(
      '{ "plugin_class": "typed:Typed", "sample_contracts": ["c.yaml"], "init_kwargs": { "ratio": 1.0 } }',
      {
        "c.yaml": "a: [no, y, 1.0, 12345678901234567890, 2024-02-29, 2024-01-02T03:04:05Z, .inf]\n2: b\n'1': c\n",
        "typed.py": `from datetime import *
from fluid_sdk import Validator

class Typed(Validator):
    name = "typed"
    def plan(self, contract):
        moment = datetime(2024, 1, 2, 3, 4, 5, tzinfo=timezone.utc)
        values = [False, "y", 1.0, 12345678901234567890, date(2024, 2, 29), moment, float("inf")]
        assert repr([contract, self.extra]) == repr([{"a": values, 2: "b", "1": "c"}, {"ratio": 1.0}]), contract
        return []
`,
      },
      ["--python", python],
    );
    assert.equal(outcome.verdict, "conformant", outcome.error ?? failureText(outcome));
  });
});

describe("bad input gives one message with the cause, and exit 1", () => {
  const manifest = (fields) => ({ "plugin.json": { plugin_class: ECHO, ...fields } });
  const refuses = (args, files, message) => async () => {
    const outcome = await check(args, { cwd: scratch(files) });
    assert.match(outcome.error, message);
    assert.equal(outcome.lines.filter(({ level }) => level === "error").length, 1);
    assert.deepEqual([outcome.code, outcome.stderr], [1, ""]);
  };

  for (const [title, ...row] of [
    ["no target", [], {}, /Name the plugin to check/],
    ["a missing file", ["gone.py:X"], {}, /gone\.py does not exist/],
    ["a missing folder", ["no/such"], {}, /is no folder with a plugin\.json/],
    ["a missing Python", ["a:B", "--python", "./gone"], {}, /Python was not found as \.\/gone/],
    ["a missing export", [`${ECHO}:Other`], {}, /It has: default/],
    ["a syntax error in TypeScript", ["a.ts:A"], { "a.ts": "export class {{" }, /a\.ts.*1/],
    ["an unknown role", [ECHO, "--role", "scafold"], {}, /--role must be one of provider/],
    ["another role's scenarios", [ECHO, "--tags", "@catalog"], {}, /Nothing was checked.*--role catalog/s],
    ["a misspelt field", ["."], manifest({ sample_contract: [] }), /plugin\.json:3.*"sample_contracts"/],
    ["a string for a boolean", ["."], manifest({ skip_apply: "false" }), /skip_apply must be true or false/],
    ["a later contract version", ["."], manifest({ contractVersion: "9.0" }), /newer than this suite's/],
    ["a stray known failure", ["."], manifest({ knownFailures: { "plugin:x": "y" } }), /names no scenario/],
    ["an empty contract", [ECHO, "--contract", "c.yaml"], { "c.yaml": "# nothing" }, /c\.yaml is empty/],
  ])
    test(title, refuses(...row));

  for (const [title, ...row] of [
    ["a missing module", ["gone.away:X"], {}, /No module named 'gone'\nThe Python in use is .*\.venv/],
    ["a missing class", [`${fixture("correct.py")}:Nosy`], {}, /Its plugin classes: Noisy, Unusual/],
    ["a function", ["os.path:join"], {}, /It is a function, not a class/],
    ["an unknown entry point", ["pytest"], {}, /No entry point in fluid_build\.providers.*in console_scripts/s],
    ["an import error", ["a:A"], { "a.py": "\n1 / 0" }, /last\):\n +File ".*a\.py", line 2.*ZeroDivisionError/s],
    [
      "a missing SDK",
      ["a:A"],
      { "a.py": "import sys\nsys.path.clear()\nimport fluid_sdk" },
      /pip install data-product-forge-sdk/,
    ],
  ])
    test(title, needsPython, refuses(...row));
});
