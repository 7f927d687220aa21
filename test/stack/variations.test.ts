import assert from "node:assert/strict";
import { test } from "node:test";
import { stackproof } from "../helpers/run";
import { startStack } from "./server";

test("the correct stack passes the five profiles", async (t) => {
  const { env, dir, close } = await startStack();
  t.after(close);
  const outcome = await stackproof(["stack", dir], { env });
  assert.equal(outcome.verdict, "conformant", outcome.stdout);
  assert.equal(outcome.passed.length, 23);
});
