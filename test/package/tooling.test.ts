import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import which from "which";
import { run, scratch, unusedPort } from "../helpers/run";
import { stackFor } from "../helpers/stack";
import { startable } from "../helpers/startable";

const needsGo = { skip: !which.sync("go", { nothrow: true }) && "Go is not installed" };

async function moon(target, env) {
  const outcome = await run("npx", ["--no", "moon", "run", target], { env });
  assert.equal(outcome.code, 0, outcome.stdout + outcome.stderr);
  assert.match(outcome.stdout, /"msg":"contract run finished","passed":5,"failed":0/);
}

// One at a time: they share moon's cache.
describe("moon", () => {
  test("contract-tests:check-contract checks a running stack", async (t) => {
    await moon("contract-tests:check-contract", { ...(await stackFor(t)).env, IDP_CONTRACT_PROFILE: "core" });
  });

  for (const [project, options] of [
    ["go-net-http-rest", needsGo],
    ["nodejs-react-fastify-rest", {}],
  ]) {
    test(`${project}:check-contract starts, checks and stops its stack`, options, async () => {
      const ports = { OUR_IDP_PORT: `${await unusedPort()}`, OUR_IDP_API_PORT: `${await unusedPort()}` };
      await moon(`${project}:check-contract`, { ...ports, IDP_CONTRACT_PROFILE: "core" });
    });
  }
});

test("without Go or Python, make says what it skips, and with CI=true that fails", async () => {
  for (const [missing, advice] of [
    ["GO=", /Skipped: the Go stack.*go\.dev/],
    ["PYTHON=", /Skipped: the Python.*python\.org/],
  ]) {
    const [local, inCi] = await Promise.all(
      ["", "true"].map((CI) => run("make", ["-s", "report-skips", missing], { env: { CI } })),
    );
    assert.match(local.stderr, advice);
    assert.deepEqual([local.code, inCi.code], [0, 2]);
  }
});

test("the action's script passes on the verdict and the exit code", async () => {
  for (const [web, verdict, code] of [
    ["node server.js web", "conformant", 0],
    ["DESCRIPTION=x node server.js web", "nonconformant", 1],
  ]) {
    const out = scratch();
    const inputs = {
      STACK: startable({ web }),
      START: "true",
      PLUGIN: "",
      TAGS: "@core or @operational",
      SHARD: "",
      OUT: out,
    };
    const outcome = await run("bash", ["scripts/action.sh"], {
      env: { ...inputs, GITHUB_OUTPUT: join(out, "outputs") },
    });
    assert.deepEqual([outcome.code, readFileSync(join(out, "outputs"), "utf8")], [code, `verdict=${verdict}\n`]);
    assert.ok(existsSync(join(out, "junit.xml")));
  }
});

test("the image is tagged edge on main, and latest only for a stable release", async () => {
  const tags = async (ref) => (await run("sh", ["scripts/image-tags.sh", ref])).stdout.trim();
  assert.equal(await tags("refs/heads/main"), "edge");
  assert.equal(await tags("refs/tags/v1.2.0"), "1.2.0 latest");
  assert.equal(await tags("refs/tags/v1.3.0-alpha.1"), "1.3.0-alpha.1");
});
