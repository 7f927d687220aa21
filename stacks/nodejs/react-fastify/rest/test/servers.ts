import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { createBff } from "../bff/app.ts";
import type { Environment } from "../common/environment.ts";
import { createWebServer } from "../web/server.ts";

/** Listens on a free loopback port until the test ends. */
export async function listen(t: TestContext, server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { port, url: `http://127.0.0.1:${port}`, stop };
}

export async function startBff(t: TestContext, env: Environment = {}) {
  return listen(t, (await createBff(env)).server);
}

export function startWeb(t: TestContext, bffOrigin: string) {
  return listen(t, createWebServer({ portalFolder: "dist/portal", bffOrigin }));
}

/** An OAuth provider that consents at once, and gives a token only for the right PKCE verifier. */
export function startProvider(t: TestContext) {
  const challenges = new Map<string | null, string | null>();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url ?? "/", "http://127.0.0.1");
    if (pathname === "/oauth/authorize") {
      const code = randomUUID();
      challenges.set(code, query.get("code_challenge"));
      response.writeHead(302, { location: `${query.get("redirect_uri")}?code=${code}&state=${query.get("state")}` });
    } else if (pathname === "/oauth/token") {
      const form = new URLSearchParams(await text(request));
      const proof = createHash("sha256")
        .update(`${form.get("code_verifier")}`)
        .digest("base64url");
      response.write(JSON.stringify(proof === challenges.get(form.get("code")) ? { access_token: "token" } : {}));
    } else if (request.headers.authorization === "Bearer token") {
      response.write(JSON.stringify({ login: "mock-user" }));
    }
    response.end();
  });
  return listen(t, server);
}
