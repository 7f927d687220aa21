import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { check, TOGETHER, whereItRuns } from "./check";
import { TABLES } from "./faults";

// A table names the groups to run. Each of its faults is a variant, the scenarios that it fails, and what they say.
describe("a fault fails its own scenarios, and names the cause", TOGETHER, () => {
  for (const { groups, faults } of TABLES) {
    for (const [name, [variant, scenarios, cause]] of Object.entries(faults)) {
      test(`${groups.join(", ")}: ${name}`, whereItRuns(groups), async () => {
        const outcome = await check(groups, variant);
        assert.deepEqual(outcome.failed.sort(), [scenarios].flat().sort(), outcome.stdout);
        for (const { error } of outcome.all("contract test failed")) {
          assert.match(error, cause);
          assert.doesNotMatch(error, /^\s+at .*:\d+/m);
        }
        assert.deepEqual([outcome.code, outcome.verdict, outcome.stderr], [1, "nonconformant", ""]);
      });
    }
  }
});
