import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { cucumber, root, run, scratch, stackproof } from "../helpers/run";
import { HTTP_ONLY, stackFor } from "../helpers/stack";

const ROOT_SCENARIO = "core:bff root returns JSON status";
const WRONG_TYPE = { manifest: HTTP_ONLY, "bff /": { headers: { "content-type": "text/plain" } } };
const posix = { skip: process.platform === "win32" && "It needs a POSIX shell" };

describe("output", { concurrency: 2 }, () => {
  test("a failure says the rule, both values, the place, and two commands that repeat it", posix, async (t) => {
    const { dir, env } = await stackFor(t, WRONG_TYPE);
    const outcome = await stackproof(["stack", dir], { env });
    const [failure] = outcome.all("contract test failed");
    assert.deepEqual([outcome.code, failure.level, failure.test], [1, "error", ROOT_SCENARIO]);
    assert.match(failure.error, /wrong media type.*expected: application\/json\nactual: +text\/plain/s);
    const [file, line] = failure.location.split(":");
    assert.equal(readFileSync(join(root, file), "utf8").split("\n")[line - 1].trim(), failure.rule);
    assert.match((await run("sh", ["-c", failure.curl])).stdout, /content-type: text\/plain/i);
    const again = await run("sh", ["-c", failure.rerun]);
    assert.deepEqual([again.failed, again.passed], [[ROOT_SCENARIO], []]);
    const { level, passed, failed, skipped, verdict } = outcome.lines.at(-1);
    assert.deepEqual([level, passed, failed, skipped, verdict], ["error", 9, 1, 0, "nonconformant"]);
  });

  test("Cucumber's own formatters work beside ours, with no stack trace", async (t) => {
    const { dir, env } = await stackFor(t, WRONG_TYPE);
    const out = scratch();
    const formats = ["html", "junit", "message"].flatMap((format) => [
      "--format",
      `"${format}":"${join(out, format)}"`,
    ]);
    const outcome = await cucumber(formats, { env: { ...env, IDP_STACK_PATH: dir } });
    assert.deepEqual([outcome.code, outcome.failed], [1, [ROOT_SCENARIO]]);
    for (const format of readdirSync(out))
      assert.match(readFileSync(join(out, format), "utf8"), /has the wrong media type/);
    assert.match(readFileSync(join(out, "junit"), "utf8"), /tests="10" skipped="0" failures="1"/);
    assert.doesNotMatch(readFileSync(join(out, "junit"), "utf8"), /\n\s+at /);
  });

  test("with another formatter on stdout, a runner error goes to stderr", async () => {
    const outcome = await cucumber(["--format", "progress", "--tags", "@ui-profile"]);
    assert.equal(outcome.code, 1);
    assert.match(outcome.stderr, /Nothing was checked/);
  });

  test("--retry does not hide a flaky stack", async (t) => {
    let requests = 0;
    const { env } = await stackFor(t, { "bff /": () => (requests++ === 0 ? { status: 500 } : {}) });
    const outcome = await cucumber(["--retry", "1", "--tags", "@core"], { env });
    assert.deepEqual([outcome.code, outcome.failed], [1, [ROOT_SCENARIO]]);
  });

  test("a slow reader gets all of a long output, and head ends it quietly", posix, async (t) => {
    const long = "x".repeat(15_000);
    const { dir, env } = await stackFor(t, {
      manifest: HTTP_ONLY,
      "*": { status: 302, headers: { location: `/${long}` } },
    });
    const piped = (reader) => run("sh", ["-c", `node bin/stackproof.js stack "$0" | ${reader}`, dir], { env });
    const slow = await piped("(sleep 2; cat)");
    assert.ok(slow.stdout.length > 128 * 1024);
    assert.equal(slow.verdict, "nonconformant");
    const short = await piped("head -1");
    assert.deepEqual([short.lines.length, short.stderr], [1, ""]);
  });

  test("a password is masked in the rerun line, and never in a scenario's name", async (t) => {
    const { dir, env } = await stackFor(t, WRONG_TYPE);
    const urls = {
      IDP_WEB_URL: env.IDP_WEB_URL.replace("//", "//me:it's-mine@"),
      IDP_BFF_URL: env.IDP_BFF_URL.replace("//", "//me:health@"),
    };
    const outcome = await stackproof(["stack", dir], { env: { ...env, ...urls } });
    assert.doesNotMatch(outcome.all("contract test failed")[0].rerun, /mine|health/);
    assert.ok(outcome.passed.includes("core:web health endpoint returns the expected shape"));
  });

  test("--out never replaces a project's own index.html", async () => {
    const dir = scratch({ "package.json": {}, "index.html": "mine" });
    assert.match((await stackproof(["stack", "--out", dir])).error, /index\.html of the project's own/);
    assert.equal(readFileSync(join(dir, "index.html"), "utf8"), "mine");
  });

  test("no cookie, code, token or credential reaches any output", async (t) => {
    const secrets = new Set(["hunter2!", "hunter2%21", btoa("admin:hunter2!"), "leaked-access-token"]);
    const echo = (_answer, { headers, cookies, query }) => {
      for (const secret of [...Object.values(cookies), query.code]) if (secret) secrets.add(secret);
      return {
        body: `Oops: ${headers.cookie} ${headers.authorization} ${JSON.stringify(query)} {"accessToken": "leaked-access-token"}`,
      };
    };
    const manifest = { contractProfiles: ["auth-profile"], capabilityBatches: ["auth-hardening"] };
    const { dir, env } = await stackFor(t, {
      manifest,
      "bff /auth/callback": echo,
      "bff /auth/me": echo,
      "bff /auth/logout": echo,
    });
    const out = scratch();
    const IDP_BFF_URL = env.IDP_BFF_URL.replace("//", "//admin:hunter2%21@");
    const outcome = await stackproof(["stack", dir, "--out", out], { env: { ...env, IDP_BFF_URL } });
    assert.match(outcome.stdout, /Oops: .*idp_session=\*\*\*/);
    assert.ok(secrets.size > 20);
    for (const text of [
      outcome.stdout,
      outcome.stderr,
      ...readdirSync(out).map((file) => readFileSync(join(out, file), "utf8")),
    ]) {
      assert.deepEqual(
        [...secrets].filter((secret) => text.includes(secret)),
        [],
      );
    }
  });
});
