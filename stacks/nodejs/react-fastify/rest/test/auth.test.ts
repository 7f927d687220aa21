import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Environment } from "../common/environment.ts";
import { startBff, startProvider, startWeb } from "./servers.ts";

async function startPortal(t: TestContext, env: Environment = {}): Promise<string> {
  const { port } = await startProvider(t);
  const bff = await startBff(t, { OUR_IDP_OAUTH_PROVIDER: "mock", OUR_IDP_OAUTH_MOCK_PORT: `${port}`, ...env });
  return (await startWeb(t, bff.url)).url;
}

function visit(url: string | URL, cookie = "", method = "GET"): Promise<Response> {
  return fetch(url, { method, headers: { cookie }, redirect: "manual" });
}

function locationOf(response: Response): string {
  return response.headers.get("location") ?? "";
}

function setCookieOf(response: Response, name: string): string {
  return response.headers.getSetCookie().find((line) => line.startsWith(`${name}=`)) ?? "";
}

function cookieOf(response: Response, name: string): string {
  return setCookieOf(response, name).replace(/;.*/, "");
}

async function consent(portal: string) {
  const login = await visit(`${portal}/auth/login`);
  return { callback: new URL(locationOf(await visit(locationOf(login)))), cookie: cookieOf(login, "idp_oauth_state") };
}

test("a session lasts from the callback to the logout", async (t) => {
  const portal = await startPortal(t);
  const { callback, cookie } = await consent(portal);
  const signedIn = await visit(callback, cookie);
  assert.equal(locationOf(signedIn), "/");
  assert.match(setCookieOf(signedIn, "idp_session"), /Max-Age=3600.*HttpOnly.*SameSite=Lax/);

  const session = cookieOf(signedIn, "idp_session");
  assert.equal((await visit(`${portal}/auth/logout`, session)).status, 405);
  assert.deepEqual(await (await visit(`${portal}/auth/me`, session)).json(), { login: "mock-user" });
  assert.equal((await visit(`${portal}/auth/logout`, session, "POST")).status, 204);
  assert.equal((await visit(`${portal}/auth/me`, session)).status, 401);
});

test("a state works once, and only in the browser that asked for it", async (t) => {
  const portal = await startPortal(t);
  const { callback, cookie } = await consent(portal);
  const otherBrowser = await consent(portal);
  assert.equal((await visit(callback)).status, 400);
  assert.equal((await visit(callback, otherBrowser.cookie)).status, 400);
  assert.equal((await visit(`${portal}/auth/callback?code=1&state=made-up`, "idp_oauth_state=made-up")).status, 400);
  assert.equal((await visit(callback, cookie)).status, 302);
  assert.equal((await visit(callback, cookie)).status, 400);
});

for (const [outcome, parameter, value] of [
  ["denied", "error", "access_denied"],
  ["failed", "code", "made-up"],
] as const) {
  test(`a ${outcome} sign-in returns to the portal with no session`, async (t) => {
    t.mock.method(console, "error", () => {});
    const { callback, cookie } = await consent(await startPortal(t));
    callback.searchParams.set(parameter, value);
    const response = await visit(callback, cookie);
    assert.equal(locationOf(response), `/?sign-in=${outcome}`);
    assert.equal(setCookieOf(response, "idp_session"), "");
  });
}

test("a sign-in from the portal moves to the callback's host before it sets a cookie", async (t) => {
  const portal = await startPortal(t, { OUR_IDP_OAUTH_REDIRECT_URL: "https://portal.example/auth/callback" });
  const login = await visit(`${portal}/auth/login`);
  assert.equal(locationOf(login), "https://portal.example/auth/login");
  assert.deepEqual(login.headers.getSetCookie(), []);
});
