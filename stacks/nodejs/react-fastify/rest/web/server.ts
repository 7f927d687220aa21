import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { createProxyServer } from "httpxy";
import sirv from "sirv";
import { HEALTH_MEDIA_TYPE } from "../common/api.ts";

const HEALTH = { status: "pass", serviceId: "idp-web", description: "IDP Web Server" };
const PORTAL_PAGES = ["/", "/status"];
const BFF_PATHS = /^\/(api|auth)\//;
const BFF_TIMEOUT_MS = 15_000;

export function createWebServer({ portalFolder, bffOrigin }: { portalFolder: string; bffOrigin: string }): Server {
  const bff = createProxyServer({ target: bffOrigin, xfwd: true, proxyTimeout: BFF_TIMEOUT_MS });
  // `dev` looks files up on each request, so the portal can be rebuilt under a running server.
  const files = sirv(portalFolder, { dev: true, etag: true });

  function forward(request: IncomingMessage, response: ServerResponse): void {
    bff.web(request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else sendJson(response, 502, { error: "The BFF did not answer" });
    });
  }

  return createServer((request, response) => {
    const [path = "/"] = (request.url ?? "/").split("?");
    if (BFF_PATHS.test(path)) return forward(request, response);
    if (request.method !== "GET" && request.method !== "HEAD") {
      return sendJson(response.setHeader("allow", "GET, HEAD"), 405, { error: "Method not allowed" });
    }
    if (path === "/health") return sendJson(response, 200, HEALTH, HEALTH_MEDIA_TYPE);
    if (PORTAL_PAGES.includes(path)) request.url = "/";
    files(request, response, () => sendJson(response, 404, { error: "Not found" }));
  });
}

function sendJson(response: ServerResponse, status: number, body: object, mediaType = "application/json"): void {
  response.writeHead(status, { "content-type": mediaType, "cache-control": "no-store" }).end(JSON.stringify(body));
}
