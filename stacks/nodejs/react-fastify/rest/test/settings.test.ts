import assert from "node:assert/strict";
import { test } from "node:test";
import { readAuthSettings } from "../bff/auth/settings.ts";
import { bffAddress, readSwitch, webAddress } from "../common/environment.ts";

test("OUR_IDP_PORT wins over PORT, and an empty variable is unset", () => {
  assert.equal(webAddress({ OUR_IDP_PORT: "3001", PORT: "3002" }).port, 3001);
  assert.equal(webAddress({ OUR_IDP_PORT: "", PORT: "3002" }).port, 3002);
  assert.deepEqual(webAddress({ OUR_IDP_WEB_HOST: "" }), { host: "127.0.0.1", port: 3000 });
  assert.deepEqual(bffAddress({ PORT: "3002" }), { host: "127.0.0.1", port: 8000 });
  assert.equal(readAuthSettings({ OUR_IDP_OAUTH_PROVIDER: "" }), undefined);
});

test("a bad setting is named", () => {
  assert.throws(() => readSwitch({ SECURE: "yes" }, "SECURE"), /SECURE must be true or false/);
  assert.throws(() => webAddress({ PORT: "http" }), /PORT must be a whole number/);
  assert.throws(() => readAuthSettings({ OUR_IDP_OAUTH_PROVIDER: "other" }), /OUR_IDP_OAUTH_PROVIDER/);
  assert.throws(() => readAuthSettings({ OUR_IDP_OAUTH_PROVIDER: "github" }), /OUR_IDP_OAUTH_CLIENT_ID/);
  assert.throws(
    () => readAuthSettings({ OUR_IDP_OAUTH_PROVIDER: "mock", OUR_IDP_OAUTH_TOKEN_URL: "localhost:9000" }),
    /OUR_IDP_OAUTH_TOKEN_URL must be a URL/,
  );
});
