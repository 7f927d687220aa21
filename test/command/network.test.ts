import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { describe, test } from "node:test";
import { generate } from "selfsigned";
import { canBind } from "../../world/stack/ports";
import { scratch, stackproof, unusedPort } from "../helpers/run";
import { stackFor } from "../helpers/stack";

const check = (env, ...args) => stackproof(["stack", ...args], { env });
const bothUrls = (env, change) => ({
  ...env,
  IDP_WEB_URL: change(env.IDP_WEB_URL),
  IDP_BFF_URL: change(env.IDP_BFF_URL),
});

/** A server in front of others. `route` gives the URL to pass a request on to, or nothing to refuse it. */
async function front(t, route, create = createServer) {
  const server = create((incoming, response) => {
    const url = route(incoming);
    if (!url) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    const onward = request(url, { method: incoming.method, headers: incoming.headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return server.address().port;
}

describe("base URLs", { concurrency: 2 }, () => {
  for (const host of ["127.0.0.1", "::1"]) {
    test(`localhost reaches a server on ${host} alone`, async (t) => {
      if (!(await canBind(host, 0))) return t.skip(`This system lacks ${host}`);
      const { env } = await stackFor(t, { host });
      assert.equal(
        (await check(bothUrls(env, (url) => `http://localhost:${new URL(url).port}`))).verdict,
        "conformant",
      );
    });
  }

  test("a closed port is one runner error with a real cause", async (t) => {
    const { env } = await stackFor(t);
    const IDP_BFF_URL = `http://localhost:${await unusedPort()}`;
    const outcome = await check({ ...env, IDP_BFF_URL });
    assert.match(
      outcome.error,
      new RegExp(`^Unable to reach BFF server at ${IDP_BFF_URL}\\.\nError: connect ECONNREFUSED 127.*make dev`, "s"),
    );
    assert.deepEqual([outcome.code, outcome.passed, outcome.failed], [1, [], []]);
    assert.equal(
      (await check({ ...env, IDP_BFF_URL }, "--tags", "@web")).passed.length,
      4,
      "only the servers that a run needs count",
    );
  });

  test("a missing mock provider is a runner error, not the stack's failure", async (t) => {
    const { dir, env } = await stackFor(t);
    const outcome = await check(
      { ...env, OUR_IDP_OAUTH_AUTH_URL: "", OUR_IDP_OAUTH_MOCK_PORT: `${await unusedPort()}` },
      dir,
      "--tags",
      "@auth-profile",
    );
    assert.match(outcome.error, /^Unable to reach mock OAuth provider.* provider\n/s);
  });

  test("a URL without a scheme is named, without its password", async () => {
    const { error } = await check({ IDP_WEB_URL: "me:s3cret@localhost:3000" });
    assert.equal(
      error,
      'IDP_WEB_URL must be a URL that starts with http:// or https://, such as http://localhost:3000, not "***@localhost:3000".',
    );
  });

  test("a path prefix is kept, and credentials are sent as Basic auth", async (t) => {
    const { env } = await stackFor(t);
    const port = await front(t, ({ url, headers }) => {
      const [, server, path] = /^\/idp\/(web|bff)(\/\w*)$/.exec(url) ?? [];
      return (
        server &&
        headers.authorization === `Basic ${btoa("me:p@ss:word")}` &&
        env[`IDP_${server.toUpperCase()}_URL`] + path
      );
    });
    const base = `http://me:p%40ss:word@127.0.0.1:${port}/idp`;
    const outcome = await check({ IDP_WEB_URL: `${base}/web/`, IDP_BFF_URL: `${base}/bff` });
    assert.equal(outcome.verdict, "conformant", outcome.stdout);
  });

  test("a proxy is used for other hosts, and never for loopback", async (t) => {
    const { env } = await stackFor(t);
    const seen = [];
    const port = await front(t, ({ url }) => seen.push(url) && url.replace("stack.invalid", "127.0.0.1"));
    const proxied = { http_proxy: "", HTTP_PROXY: `http://127.0.0.1:${port}`, no_proxy: "", NO_PROXY: "" };
    assert.equal((await check({ ...env, ...proxied })).verdict, "conformant");
    assert.deepEqual(seen, []);
    const outcome = await check({ ...bothUrls(env, (url) => url.replace("127.0.0.1", "stack.invalid")), ...proxied });
    assert.deepEqual([outcome.verdict, seen.length], ["conformant", 10]);
  });

  test("a private CA works with NODE_EXTRA_CA_CERTS, in the browser too, and is named without it", async (t) => {
    const { dir, env } = await stackFor(t);
    const ca = await generate([{ name: "commonName", value: "Test CA" }], {
      algorithm: "sha256",
      extensions: [{ name: "basicConstraints", cA: true }],
    });
    const leaf = await generate([{ name: "commonName", value: "localhost" }], {
      algorithm: "sha256",
      ca: { key: ca.private, cert: ca.cert },
    });
    const port = await front(
      t,
      ({ url }) => env.IDP_WEB_URL + url,
      (handler) => createTlsServer({ key: leaf.private, cert: leaf.cert }, handler),
    );
    const secure = { ...env, IDP_WEB_URL: `https://localhost:${port}`, IDP_CONTRACT_PROFILE: "ui-profile" };
    const refused = await check({ ...secure, NODE_TLS_REJECT_UNAUTHORIZED: "0" }, dir);
    assert.match(refused.error, /^Unable to reach web server.*NODE_EXTRA_CA_CERTS/s);
    const trusted = await check(
      { ...secure, NODE_EXTRA_CA_CERTS: join(scratch({ "ca.pem": ca.cert }), "ca.pem") },
      dir,
    );
    assert.equal(trusted.verdict, "conformant", trusted.stdout);
  });
});
