import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { root, run, scratch } from "../helpers/run";
import { stackFor } from "../helpers/stack";

const NPM_FLAGS = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"];
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    encoding: "utf8",
  });

const PROJECT = {
  "stack/stack.json": {
    contractProfiles: ["core", "ui-profile"],
    capabilities: { ui: { enabled: true }, status: { enabled: true } },
  },
  "stack/features/own.feature": `@own
Feature: Our own rule
  Scenario: the BFF has a name
    When I request "/" from the BFF
    Then its name is "idp-bff"
`,
  "stack/steps/own.ts": `import { RuleBroken, Then } from "stackproof/steps";
Then("its name is {string}", function (expected: string) {
  if (this.stack.response.field("service") !== expected) throw new RuleBroken({ message: "Wrong name.", expected });
});
`,
  "quiet.ts": `import { Validator } from "stackproof";
export class Quiet extends Validator {
  readonly name = "quiet";
  plan() {
    return [];
  }
}
`,
};

async function succeed(file, args, options) {
  const outcome = await run(file, args, options);
  assert.equal(outcome.code, 0, `${file} ${args.join(" ")}\n${outcome.stdout}${outcome.stderr}`);
  return outcome;
}

describe("the package, installed outside the checkout", { concurrency: 2 }, () => {
  // A copy of the working tree, so that packing builds there and not under the feet of other tests.
  const source = scratch();
  before(() => {
    const files = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
    for (const file of files.filter((name) => name && existsSync(join(root, name))))
      cpSync(join(root, file), join(source, file));
    git(source, "init", "--quiet");
    git(source, "add", "--all");
    git(source, "commit", "--quiet", "--no-gpg-sign", "--message", "Copy");
    symlinkSync(join(root, "node_modules"), join(source, "node_modules"), "junction");
  });

  async function tarball() {
    const folder = scratch();
    await succeed("npm", ["pack", "--pack-destination", folder, ...NPM_FLAGS], { cwd: source });
    return join(folder, readdirSync(folder)[0]);
  }

  for (const [from, locate, type, configuration] of [
    ["a tarball, in a CommonJS project", tarball, "commonjs", 'module.exports = require("stackproof/cucumber");'],
    [
      "a git URL, in an ES module project",
      () => `git+${pathToFileURL(source)}`,
      "module",
      'export { default } from "stackproof/cucumber";',
    ],
  ]) {
    test(`works from ${from}`, async (t) => {
      const cwd = scratch({ ...PROJECT, "package.json": { private: true, type }, "cucumber.js": configuration });
      await succeed("npm", ["install", await locate(), ...NPM_FLAGS], { cwd });
      const installed = readdirSync(join(cwd, "node_modules/stackproof"));
      assert.deepEqual(
        installed.filter((name) => ["stacks", "test", "bench", "steps"].includes(name)),
        [],
      );
      assert.ok(!existsSync(join(cwd, "node_modules/@biomejs")));

      const { env } = await stackFor(t);
      const npx = (args, more = {}) => succeed("npx", ["--no", "--", ...args], { cwd, env: { ...env, ...more } });
      const stack = await npx(["stackproof", "stack", "stack", "--out", "reports"]);
      assert.deepEqual(
        [stack.verdict, stack.passed.length, stack.passed.at(-1)],
        ["conformant", 11, "own:the BFF has a name"],
      );
      assert.match(readFileSync(join(cwd, "reports/index.html"), "utf8"), /the BFF has a name/);
      assert.equal((await npx(["stackproof", "plugin", "quiet.ts:Quiet"])).verdict, "conformant");
      const stock = await npx(["cucumber-js", "--tags", "@own", "--format", "stackproof/html:own.html"], {
        IDP_STACK_PATH: "stack",
      });
      assert.deepEqual(stock.passed, ["own:the BFF has a name"]);
      assert.match(readFileSync(join(cwd, "own.html"), "utf8"), /the BFF has a name/);
      await npx([
        "tsc",
        "--noEmit",
        "--strict",
        "--skipLibCheck",
        "--module",
        "nodenext",
        "stack/steps/own.ts",
        "quiet.ts",
      ]);
    });
  }
});
