import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { root } from "../helpers/run";
import { check, whereItRuns } from "./check";
import { TABLES } from "./faults";
import { command } from "./server/command";

const withoutMode = (scenario) => scenario.replace(/ \(\w+\)$/, "");

test(
  "every scenario passes the correct stack, and has a fault that makes it fail",
  whereItRuns(["runtime"]),
  async () => {
    const features = readdirSync(join(root, "features/stack")).filter((file) => file.endsWith(".feature"));
    const groups = features.map((file) => basename(file, ".feature")).filter((group) => group !== "runtime");
    const outcomes = await Promise.all([
      check(groups, {}),
      check(["runtime"], { run: { web: command("web"), bff: command("bff") } }),
    ]);
    for (const { code, skipped, stdout } of outcomes) assert.deepEqual([code, skipped], [0, []], stdout);

    const failing = TABLES.flatMap(({ faults }) => Object.values(faults).flatMap(([, scenarios]) => scenarios));
    const passing = outcomes.flatMap(({ passed }) => passed);
    assert.deepEqual(new Set(failing.map(withoutMode)), new Set(passing.map(withoutMode)));
  },
);
