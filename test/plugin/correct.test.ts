import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { globSync } from "tinyglobby";
import { cucumber, root, scratch } from "../helpers/run";
import { check, failureText, fixture, needsPython, venv } from "./helpers";

const AWKWARD = { env: { IDP_CONTRACT_BATCHES: "awkward-contracts" } };

function assertConformant(outcome) {
  assert.equal(outcome.verdict, "conformant", outcome.error ?? failureText(outcome));
  assert.equal(outcome.stderr, "");
  assert.equal(outcome.code, 0);
}

const listing = (folder) => readdirSync(folder, { recursive: true }).sort();

describe("each example conforms, and leaves its folder as it was", () => {
  for (const example of globSync("plugins/examples/*/*", { cwd: root, onlyDirectories: true })) {
    test(example, example.includes("python") ? needsPython : {}, async () => {
      const cwd = join(root, example);
      const before = listing(cwd);
      const outcome = await check(["."], { cwd });
      assertConformant(outcome);
      assert.ok(outcome.passed.includes("plugin:apply accounts for every action"));
      assert.deepEqual(listing(cwd), before);
    });
  }
});

describe("an unusual Python plugin conforms", needsPython, () => {
  for (const name of ["Noisy", "Unusual", "RepeatsFindings", "NeedsItsOwnActions"]) {
    test(name, async () => assertConformant(await check([`${fixture("correct.py")}:${name}`, "--apply"], AWKWARD)));
  }
});

describe("a Python plugin is found", needsPython, () => {
  const source = `from fluid_sdk import Validator
from .names import NAME

class Rules(Validator):
    name = NAME
    def plan(self, contract): return []
`;
  const inPackage = (folder) => ({
    [`${folder}/__init__.py`]: "",
    [`${folder}/names.py`]: "NAME = 'rules'",
    [`${folder}/plugin.py`]: source,
  });
  const installed = {
    "rules-1.0.dist-info/METADATA": "Name: rules\nVersion: 1.0\n",
    "rules-1.0.dist-info/entry_points.txt": "[fluid_build.validators]\nrules = rules.plugin:Rules\n",
  };
  for (const [title, target, files] of [
    ["as a module under src", "rules.plugin:Rules", inPackage("src/rules")],
    ["as a file in a package", "my code/rules/plugin.py:Rules", inPackage("my code/rules")],
    ["by an entry point that has the name of its folder", "rules", { ...inPackage("rules"), ...installed }],
  ]) {
    test(title, async () => {
      const [cwd, temporary] = [scratch(files), scratch()];
      const before = listing(cwd);
      assertConformant(await check([target], { cwd, env: { TMPDIR: temporary } }));
      assert.deepEqual(listing(cwd), before);
      assert.deepEqual(
        listing(temporary).filter((name) => name.startsWith("stackproof-")),
        [],
      );
    });
  }
});

describe("a noisy, asynchronous Node.js plugin is loaded without an install", () => {
  const body = (name) => `class Rules extends Validator {
    name = ${name};
    async plan() {
      console.log('{"value": 1}');
      process.stdout.write("x".repeat(200000));
      process.stdin.resume();
      setInterval(() => {}, 1000);
      return [];
    }
  }`;
  const esm = (neighbour, exported = "export") =>
    `import { Validator } from "stackproof"; import { name } from "${neighbour}"; ${exported} ${body("name")}`;
  const typed = 'export const name: string = "rules";';
  const modulePackage = { "package.json": { type: "module" } };
  for (const [target, files] of [
    ["plugin.ts", { "plugin.ts": esm("./name", "export default"), "name.ts": typed }],
    [
      "module.ts:Rules",
      { ...modulePackage, "module.ts": `${esm("./name.js")}; await new URL(import.meta.url);`, "name.ts": typed },
    ],
    ["plugin.mts:Rules", { "plugin.mts": esm("./name.mjs", "export default"), "name.mts": typed }],
    ["plugin.js:Rules", { ...modulePackage, "plugin.js": esm("./name.cjs"), "name.cjs": 'exports.name = "rules";' }],
    [
      "plugin.cjs:Rules",
      { "plugin.cjs": `const { Validator } = require("stackproof"); module.exports = { Rules: ${body('"rules"')} };` },
    ],
  ]) {
    test(target, async () => assertConformant(await check([target], { cwd: scratch(files) })));
  }
});

describe("stock cucumber-js checks a plugin from the sources", () => {
  const run = (example, tags) =>
    cucumber(["--tags", tags], { env: { FLUID_PLUGIN_PATH: `plugins/examples/${example}`, VIRTUAL_ENV: venv } });

  test("in Python", needsPython, async () => {
    assertConformant(await run("python/pii-labels", "@plugin or @validator or @awkward-contracts"));
  });

  test("in TypeScript, with the author's own features", async () => {
    const outcome = await run("typescript/steward", "@steward or @validator");
    assert.ok(outcome.passed.includes("steward:findings say what to do"));
    assert.ok(outcome.passed.includes("validator:the class extends Validator"));
    assert.equal(outcome.code, 0);
  });
});

test("a fair refusal is reported as skipped, at no cost to the verdict", needsPython, async () => {
  const outcome = await check([`${fixture("correct.py")}:RefusesPathNames`], AWKWARD);
  assertConformant(outcome);
  assert.equal(outcome.skipped.length, 3);
});
