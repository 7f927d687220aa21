import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { freePort } from "../../support/launch/ports";
import { occupy } from "../../world/stack/ports";
import { eventually } from "../../world/wait";
import { scratch, stackproof, unusedPort } from "../helpers/run";
import { assertNoneLeft, startable, startedPids } from "../helpers/startable";

const start = (dir, args = [], env = {}) => stackproof(["stack", dir, "--start", ...args], { env });
const posix = { skip: process.platform === "win32" && "Windows has no such signals" };

describe("--start", { concurrency: 3 }, () => {
  for (const [what, run, processes] of [
    ["plain commands", {}, 2],
    [
      "inline variables, env --, and quotes",
      { web: 'A=1 env -- DESCRIPTION="IDP Web Server" node "server.js" web' },
      2,
    ],
    ["a command whose child serves", { bff: "node server.js bff wrapper" }, 3],
    ["a server that takes its time to listen", { web: "node server.js web slow" }, 2],
    ["a server that says 503 until it is warm", { bff: "node server.js bff cold" }, 2],
  ]) {
    test(`runs ${what}, and leaves no process`, async () => {
      const dir = startable(run);
      const outcome = await start(dir);
      assert.equal(outcome.verdict, "conformant", outcome.stdout);
      await assertNoneLeft(dir, processes);
    });
  }

  test("ends children that ignore SIGTERM, or leave the process group", posix, async () => {
    const dir = startable({ web: "node server.js web wrapper stubborn", bff: "node server.js bff escapee stubborn" });
    assert.equal((await start(dir)).verdict, "conformant");
    await assertNoneLeft(dir, 4);
  });

  test("passes inline variables on, and stops the servers after a failure", async () => {
    const dir = startable({ web: "DESCRIPTION=other node server.js web" });
    const outcome = await start(dir);
    assert.deepEqual(outcome.failed, ["operational:web health payload semantics are stable"]);
    await assertNoneLeft(dir, 2);
  });

  test("says at once which server died, with the end of its output", async () => {
    const dir = startable({ web: "node server.js web deaf", bff: "node server.js bff dies" });
    const outcome = await start(dir);
    assert.match(outcome.error, /BFF server .* died before it was ready.*exited with code 1.*the database is missing/s);
    assert.equal(outcome.code, 1);
    assert.ok(outcome.ms < 30_000, "it must not wait for the deaf server's deadline");
    await assertNoneLeft(dir);
  });

  test("masks the secrets in a start command and in a server's output", async () => {
    const { error } = await start(startable({ bff: "API_TOKEN=very-private node server.js bff dies" }));
    assert.match(error, /API_TOKEN=\*\*\* node.*\*\*\* db_password=\*\*\*/s);
    assert.doesNotMatch(error, /private/);
  });

  test("the runtime batch suits a server that cannot run twice, and brings the usual servers back", posix, async () => {
    const own =
      '@own\nFeature: Later\nScenario: both answer\nWhen I request "/" from the BFF\nAnd I request "/" from the web server';
    const dir = startable(
      { web: "node server.js web escapee", bff: "node server.js bff single" },
      { "features/own.feature": own },
    );
    const outcome = await start(dir, ["--tags", "@runtime or @own", "--name", "SIGTERM|both answer"]);
    assert.deepEqual([outcome.failed, outcome.passed.length], [[], 3]);
    await assertNoneLeft(dir);
  });

  test("a signal ends a plugin that hangs while it loads", posix, async () => {
    const dir = scratch({
      "stuck.cjs": 'require("fs").appendFileSync(__dirname + "/pids", process.pid + "\\n"); for (;;);',
    });
    const running = stackproof(["plugin", join(dir, "stuck.cjs:Stuck"), "--timeout", "100000"]);
    assert.ok(await eventually(30_000, () => startedPids(dir).length > 0));
    running.child.kill("SIGTERM");
    const outcome = await running;
    assert.deepEqual([outcome.code, outcome.ms < 60_000], [143, true]);
    await assertNoneLeft(dir);
  });

  test("says which server never got ready, with the end of its output", async () => {
    const dir = startable({ web: "node server.js web deaf" });
    const outcome = await start(dir, ["--start-timeout", "3000"]);
    assert.match(outcome.error, /web server .* was not ready within 3000 ms.*still running.*web is starting/s);
    await assertNoneLeft(dir, 2);
  });

  test("a server that crashes during the run fails its scenarios with its last words", async () => {
    const dir = startable({ bff: "node server.js bff crashes" });
    const outcome = await start(dir);
    assert.equal(outcome.verdict, "nonconformant");
    assert.match(outcome.all("contract test failed").at(-1).error, /BFF server has died.*the root is cursed/s);
    await assertNoneLeft(dir, 2);
  });

  for (const [signal, code] of [
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ]) {
    for (const [when, quirk, isThere] of [
      ["while it waits for a server", "deaf", (dir) => startedPids(dir).length === 3],
      ["during a scenario", "hangs", (dir) => existsSync(join(dir, "asked"))],
    ]) {
      test(`${signal} ${when} ends every process`, posix, async () => {
        const dir = startable({ web: `node server.js web ${quirk}`, bff: "node server.js bff wrapper" });
        const running = start(dir);
        assert.ok(await eventually(30_000, () => isThere(dir)));
        running.child.kill(signal);
        const outcome = await running;
        assert.equal(outcome.error, `The run was interrupted by ${signal}.`);
        assert.equal(outcome.code, code);
        await assertNoneLeft(dir, 3);
      });
    }
  }

  test("refuses a port that is taken, before it starts anything", async (t) => {
    const squatter = await occupy("127.0.0.1", 0);
    t.after(() => squatter.close());
    const { port } = squatter.address();
    for (const run of [{ bffPort: port }, { bff: `OUR_IDP_API_PORT=${port} node server.js bff` }]) {
      const dir = startable(run);
      assert.match((await start(dir)).error, new RegExp(`Port ${port} for the BFF server is already taken`));
      await assertNoneLeft(dir, 0);
    }
  });

  test("refuses a port that another run has chosen but not yet bound", async () => {
    assert.match((await start(startable({ webPort: await freePort() }))).error, /already taken/);
  });

  test("takes a port from the variable, then the manifest, then the command", async () => {
    const [variable, manifest, inline] = [await unusedPort(), await unusedPort(), await unusedPort()];
    const dir = startable({
      webPort: manifest,
      web: "node server.js web dies",
      bff: `OUR_IDP_API_PORT=${inline} node server.js bff`,
    });
    assert.match((await start(dir, [], { OUR_IDP_PORT: `${variable}` })).error, new RegExp(`:${variable}:`));
    assert.match((await start(dir)).error, new RegExp(`:${manifest}:`));
    const other = startable({ bff: `OUR_IDP_API_PORT=${inline} node server.js bff dies` });
    assert.match((await start(other)).error, new RegExp(`:${inline}:`));
  });

  test("runs at the same time don't collide", async () => {
    const dir = startable();
    const outcomes = await Promise.all([start(dir), start(dir), start(dir)]);
    assert.deepEqual(
      outcomes.map(({ verdict }) => verdict),
      ["conformant", "conformant", "conformant"],
    );
    await assertNoneLeft(dir, 6);
  });

  for (const [what, run, message] of [
    [
      "shell syntax",
      { web: "cd web && node server.js" },
      /run\.web in stack\.json uses "&&", but it runs without a shell/,
    ],
    ["a command without a program", { bff: "A=1 env --" }, /run\.bff in stack\.json names no program/],
    ["a program that is not there", { bff: ".bin/not-built" }, /BFF server.*\.bin\/not-built was not found/s],
    [
      "two ports for one server",
      { web: "OUR_IDP_PORT=3301 node server.js web", webPort: 3302 },
      /clash: run\.webPort is 3302, but run\.web sets OUR_IDP_PORT=3301/,
    ],
  ]) {
    test(`names ${what}`, async () => {
      const dir = startable(run);
      assert.match((await start(dir)).error, message);
      await assertNoneLeft(dir);
    });
  }

  test("names a manifest without start commands", async () => {
    assert.match((await start(scratch({ "stack.json": { capabilities: {} } }))).error, /--start needs start commands/);
  });
});
