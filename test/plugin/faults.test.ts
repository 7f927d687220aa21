import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { RECORD_FILE } from "../../support/report/record";
import { scratch } from "../helpers/run";
import { assertCaught, NODE_FAULTS, PYTHON_FAULTS } from "./faults";
import { check, failureText, fixture, needsPython } from "./helpers";

const titleOf = ([name, , , flags = []]) => [name, ...flags].join(" ");

describe("a faulty Python plugin fails exactly the expected scenarios", { ...needsPython, concurrency: 2 }, () => {
  for (const fault of PYTHON_FAULTS) test(titleOf(fault), () => assertCaught("faulty.py", fault));
});

describe("a faulty JavaScript plugin fails exactly the expected scenarios", { concurrency: 2 }, () => {
  for (const fault of NODE_FAULTS) test(titleOf(fault), () => assertCaught("faulty.mjs", fault));
});

test("every plugin scenario has a faulty plugin that fails it", async () => {
  const out = scratch();
  await check([`${fixture("faulty.mjs")}:HoldsMap`, "--out", out]);
  const messages = readFileSync(join(out, "messages.ndjson"), "utf8").trim().split("\n").map(JSON.parse);
  const record = messages.find(({ attachment }) => attachment?.fileName === RECORD_FILE).attachment;
  const specified = Object.values(JSON.parse(record.body).scenarios).map(({ name }) => name);
  const caught = new Set([...PYTHON_FAULTS, ...NODE_FAULTS].flatMap(([, scenarios]) => scenarios));
  assert.deepEqual([...caught].sort(), specified.sort());
});

test("a hang costs one time-out, and what it hides is skipped rather than passed", async () => {
  const outcome = await check([`${fixture("faulty.mjs")}:HangsOnExposes`, "--timeout", "2000"]);
  assert.deepEqual(outcome.failed, ["plugin:plan returns a list of actions"]);
  assert.ok(outcome.all("contract run finished")[0].durationMs < 5000);
  assert.ok(outcome.skipped.includes("plugin:a plan is plain JSON"));
  assert.ok(outcome.skipped.includes("provider:every action has a resource type"));
});

test("a fault that only the last of many contracts brings out is pinned on that contract", async () => {
  const sample_contracts = Array.from({ length: 40 }, (_, index) => ({ id: index === 39 ? "last" : `p${index}` }));
  const plugin_class = `${fixture("faulty.mjs")}:StraysForOneContract`;
  const outcome = await check([scratch({ "plugin.json": { plugin_class, sample_contracts } })]);
  assert.deepEqual(outcome.failed, ["custom-scaffold:apply writes nothing outside the output root"]);
  assert.match(failureText(outcome), /^For sample_contracts\[39\], apply\(\) wrote outside/);
});

test("a failed call still fails a run that leaves out its usual scenario", async () => {
  const outcome = await check([`${fixture("faulty.mjs")}:Rejects`, "--tags", "@provider"]);
  assert.deepEqual(outcome.failed, ["provider:every action has a resource type"]);
});
