import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../../world/wait";
import { run, stackproof, unusedPort } from "../helpers/run";
import { assertNoneLeft, startable } from "../helpers/startable";

const posix = { skip: process.platform === "win32" && "Windows has no such signals" };

test("serve prints a cucumber-js command that checks what it started, and stops on Ctrl-C", posix, async () => {
  const dir = startable();
  const env = { OUR_IDP_PORT: `${await unusedPort()}`, OUR_IDP_API_PORT: `${await unusedPort()}` };
  const serving = stackproof(["serve", dir], { env });
  let printed = "";
  serving.child.stdout.on("data", (text) => (printed += text));
  await eventually(30_000, () => printed.includes("Ctrl-C"));
  const checked = await run("sh", ["-c", /^ +(.* npx cucumber-js)$/m.exec(printed)?.[1] ?? "false"], { cwd: dir });
  serving.child.kill("SIGINT");
  assert.equal((await serving).code, 0);
  assert.equal(checked.verdict, "conformant", printed + checked.stdout);
  await assertNoneLeft(dir, 2);
});

test("the mock provider takes a code once, holds a client to PKCE, and knows its own tokens", async (t) => {
  const origin = `http://127.0.0.1:${await unusedPort()}`;
  const provider = stackproof(["provider"], { env: { OUR_IDP_OAUTH_MOCK_PORT: new URL(origin).port } });
  t.after(() => provider.child.kill());
  assert.ok(
    await eventually(30_000, () =>
      fetch(`${origin}/health`).then(
        ({ ok }) => ok,
        () => false,
      ),
    ),
  );
  const authorize = async (query = "") => {
    const { headers } = await fetch(`${origin}/oauth/authorize?state=s${query}`, { redirect: "manual" });
    return new URL(headers.get("location")).searchParams.get("code");
  };
  const redeem = (code, more = {}) =>
    fetch(`${origin}/oauth/token`, {
      method: "POST",
      body: new URLSearchParams({ grant_type: "authorization_code", code, ...more }),
    });
  const userinfo = (token) => fetch(`${origin}/userinfo`, { headers: { authorization: `Bearer ${token}` } });

  const code = await authorize();
  const { access_token } = await (await redeem(code)).json();
  assert.deepEqual(Object.keys(await (await userinfo(access_token)).json()), ["login", "id", "name", "email"]);
  assert.equal((await userinfo("made-up")).status, 401);
  assert.equal((await redeem(code)).status, 400);

  const verifier = "v".repeat(43);
  const challenged = () => authorize(`&code_challenge=${verifier}&code_challenge_method=plain`);
  assert.equal((await redeem(await challenged())).status, 400);
  assert.equal((await redeem(await challenged(), { code_verifier: "w".repeat(43) })).status, 400);
  assert.equal((await redeem(await challenged(), { code_verifier: verifier })).status, 200);
});
