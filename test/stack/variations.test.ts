import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { check, TOGETHER, whereItRuns } from "./check";
import { VARIATIONS } from "./variations";

describe("a legal variation passes", TOGETHER, () => {
  for (const [name, [groups, variant]] of Object.entries(VARIATIONS)) {
    test(name, whereItRuns(groups), async () => {
      const outcome = await check(groups, variant);
      assert.deepEqual([outcome.code, outcome.failed, outcome.skipped], [0, [], []], outcome.stdout);
      assert.deepEqual(new Set(outcome.passed.map((scenario) => scenario.split(":")[0])), new Set(groups));
    });
  }
});
