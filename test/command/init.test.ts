import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { run, scratch, stackproof } from "../helpers/run";
import { SERVER_FILES } from "../helpers/startable";

const REQUIRED_TARGETS =
  "all install build clean check-lint check-test check-contract check-ci check test test-contract run-web run-bff";
const read = (dir, name) => readFileSync(join(dir, name), "utf8");

test("a new stack goes from init to a verdict through its Makefile", async () => {
  const dir = join(scratch(), "my repo/stacks/zig/zap/rest");
  assert.equal((await stackproof(["init", dir])).code, 0);
  const manifest = JSON.parse(read(dir, "stack.json"));
  assert.deepEqual([manifest.language, manifest.framework], ["zig", "zap"]);
  assert.ok(existsSync(join(dir, manifest.$schema)));
  assert.equal((await run("make", ["-n", ...REQUIRED_TARGETS.split(" ")], { cwd: dir })).code, 0);
  assert.match((await run("make", ["-s", "check-contract"], { cwd: dir })).error, /your-\w+-server was not found/);

  writeFileSync(join(dir, "server.js"), SERVER_FILES["server.js"]);
  writeFileSync(
    join(dir, "stack.json"),
    JSON.stringify({ ...manifest, run: { web: "node server.js web", bff: "node server.js bff" } }),
  );
  assert.equal((await run("make", ["-s", "check-contract"], { cwd: dir })).verdict, "conformant");
});

test("init never overwrites a file", async () => {
  const dir = scratch({ Makefile: "mine", "stack.json": "mine too" });
  const outcome = await stackproof(["init", dir]);
  assert.deepEqual([read(dir, "Makefile"), read(dir, "stack.json")], ["mine", "mine too"]);
  assert.match(outcome.stdout, /Kept .*stack\.json.*Kept .*Makefile.*Wrote .*moon\.yml/s);
});

test("a new plugin.json checks the class that it names", async () => {
  const dir = scratch({
    "quiet.ts":
      'import { Validator } from "stackproof"; export class Quiet extends Validator { name = "quiet"; plan() { return []; } }',
  });
  await stackproof(["init", dir, "--plugin", "quiet.ts:Quiet"]);
  const outcome = await stackproof(["plugin", dir]);
  assert.equal(outcome.verdict, "conformant", outcome.stdout);
});
