import assert from "node:assert/strict";
import { test } from "node:test";
import { startBff, startWeb } from "./servers.ts";

test("the BFF tells an unknown path from a wrong method", async (t) => {
  const { url } = await startBff(t);
  assert.equal((await fetch(`${url}/unknown`)).status, 404);
  assert.equal((await fetch(`${url}/health`, { method: "HEAD" })).status, 200);
  const refusal = await fetch(`${url}/health?verbose`, { method: "DELETE" });
  assert.equal(refusal.status, 405);
  assert.equal(refusal.headers.get("allow"), "GET, HEAD");
});

test("the web server serves the portal's pages and its own health", async (t) => {
  const { url } = await startWeb(t, (await startBff(t)).url);
  for (const page of ["/", "/status", "/?sign-in=denied"]) {
    assert.match(await (await fetch(url + page)).text(), /<title>Developer Portal/);
  }
  assert.equal((await (await fetch(`${url}/health`)).json()).serviceId, "idp-web");
  assert.equal((await fetch(`${url}/unknown`)).status, 404);
});

test("the web server forwards to the BFF, and answers 502 once it is gone", async (t) => {
  const bff = await startBff(t);
  const { url } = await startWeb(t, bff.url);
  assert.equal((await (await fetch(`${url}/api/portal/summary`)).json()).status, "ok");
  bff.stop();
  assert.equal((await fetch(`${url}/api/portal/summary`)).status, 502);
});
