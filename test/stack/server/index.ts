import { once } from "node:events";
import { createServer } from "node:http";
import { parse } from "node:querystring";
import { mockVariables, startMockProvider } from "../../../support/launch/mock-provider";
import { scratch } from "../../helpers/run";
import { changed, json, refusal, send } from "./answer";
import { authRoutes } from "./auth";
import { page } from "./portal";
import { check, health, summary } from "./status";

export const MANIFEST = {
  contractProfiles: ["core", "operational", "status-profile", "ui-profile", "auth-profile"],
  capabilities: { status: { enabled: true }, auth: { enabled: true }, ui: { enabled: true, mode: "spa" } },
};

/**
 * Starts a correct stack, or a variant of one. A variant may have:
 * - keys such as "bff /health", "web *" or "*", each with a change to those answers (see `changed`), or a function
 *   from the answer, the request and `env` to a change;
 * - `auth` and `portal`, which replace parts of the sign-in and of the pages;
 * - `components` for the summary, `manifest` for fields of stack.json, and `host` to bind.
 */
export async function startStack(variant = {}) {
  const [web, bff] = [await listen(variant.host), await listen(variant.host)];
  const callbackUrl = `${bff.url}/auth/callback`;
  const provider = await startMockProvider(0, callbackUrl);
  const env = {
    IDP_WEB_URL: web.url,
    IDP_BFF_URL: bff.url,
    ...mockVariables(provider.address().port),
    OUR_IDP_OAUTH_REDIRECT_URL: callbackUrl,
  };
  const api = { "/api/portal/summary": { GET: () => summary(variant.components) } };
  const checks = () => ({ "bff:responseTime": [check()] });
  serve(web.server, "web", variant, env, {
    "/": { GET: () => page("/", variant.portal) },
    "/status": { GET: () => page("/status", variant.portal) },
    "/health": { GET: () => health({ serviceId: "idp-web", description: "IDP Web Server" }) },
    ...api,
  });
  serve(bff.server, "bff", variant, env, {
    "/": { GET: () => json({ status: "ok", service: "idp-bff" }) },
    "/health": { GET: () => health({ serviceId: "idp-bff", description: "IDP BFF Server", checks: checks() }) },
    "/readiness": { GET: () => health({ checks: checks() }) },
    ...api,
    ...authRoutes(env, variant.auth),
  });
  const close = () => {
    for (const server of [web.server, bff.server, provider]) server.close().closeAllConnections();
  };
  return { env, dir: scratch({ "stack.json": { ...MANIFEST, ...variant.manifest } }), close };
}

async function listen(host = "127.0.0.1") {
  const server = createServer().listen(0, host);
  await once(server, "listening");
  return { server, url: `http://${host.includes(":") ? `[${host}]` : host}:${server.address().port}` };
}

function serve(server, name, variant, env, routes) {
  server.on("request", async ({ method, url, headers }, response) => {
    const { pathname: path, searchParams } = new URL(url, "http://stack");
    const cookies = parse(headers.cookie ?? "", "; ");
    const request = { method, path, headers, cookies, query: Object.fromEntries(searchParams) };
    const handler = routes[path]?.[method === "HEAD" ? "GET" : method];
    let answer = handler ? await handler(request) : refusal(routes[path] ? 405 : 404);
    for (const change of [variant[`${name} ${path}`], variant[`${name} *`], variant["*"]]) {
      answer = changed(answer, typeof change === "function" ? await change(answer, request, env) : change);
    }
    send(response, answer);
  });
}
