import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { MutableRedirectUri, MutableResponse, TokenRequestIncomingMessage } from "oauth2-mock-server";
import { keepSecret } from "../../world/secrets";
import { MOCK_PATHS } from "../config/provider";

const USER = { login: "mock-user", id: 1, name: "Mock User", email: "mock-user@example.com" };

/** What a BFF needs in order to use the provider on this port. */
export function mockVariables(port: number): Record<string, string> {
  const origin = `http://127.0.0.1:${port}`;
  return {
    OUR_IDP_OAUTH_PROVIDER: "mock",
    OUR_IDP_OAUTH_MOCK_PORT: String(port),
    OUR_IDP_OAUTH_CLIENT_ID: "mock-client-id",
    OUR_IDP_OAUTH_CLIENT_SECRET: "mock-client-secret",
    OUR_IDP_OAUTH_AUTH_URL: origin + MOCK_PATHS.authorize,
    OUR_IDP_OAUTH_TOKEN_URL: origin + MOCK_PATHS.token,
    OUR_IDP_OAUTH_USERINFO_URL: origin + MOCK_PATHS.userinfo,
  };
}

/** Approves every login. Like a real provider, it takes a code once, holds a client to PKCE, and knows its tokens. */
async function createProvider(origin: string): Promise<RequestListener> {
  const { OAuth2Issuer, OAuth2Service } = await import("oauth2-mock-server");
  const issuer = new OAuth2Issuer();
  issuer.url = origin;
  await issuer.keys.generate("ES256");
  const service = new OAuth2Service(issuer, MOCK_PATHS);
  const needsVerifier = new Map<string, boolean>();
  const tokens = new Set<string>();

  service.on("beforeAuthorizeRedirect", ({ url }: MutableRedirectUri, request) => {
    const code = url.searchParams.get("code");
    if (code) needsVerifier.set(code, new URL(request.url, origin).searchParams.has("code_challenge"));
  });
  service.on("beforeResponse", (response: MutableResponse, { body }: TokenRequestIncomingMessage) => {
    const needed = needsVerifier.get(body.code ?? "");
    needsVerifier.delete(body.code ?? "");
    if (needed === undefined || (needed && !body.code_verifier)) {
      Object.assign(response, { statusCode: 400, body: { error: "invalid_grant" } });
      return;
    }
    const { access_token, id_token, refresh_token } = response.body as Record<string, string>;
    for (const token of [access_token, id_token, refresh_token]) keepSecret(token ?? "");
    tokens.add(access_token ?? "");
  });
  service.on("beforeUserinfo", (response: MutableResponse, request) => {
    const known = tokens.has(request.headers.authorization?.split(" ")[1] ?? "");
    Object.assign(response, known ? { body: USER } : { statusCode: 401, body: { error: "invalid_token" } });
  });
  return service.requestHandler;
}

/** `callbackUrl` stands in for a client's registered one, where a login names none. */
export async function startMockProvider(port: number, callbackUrl: string): Promise<Server> {
  const origin = `http://127.0.0.1:${port}`;
  let provider: Promise<RequestListener> | undefined;
  const server = createServer(async (request, response) => {
    const url = new URL(origin + request.url);
    if (url.pathname === "/health")
      return response.setHeader("content-type", "application/json").end('{"status":"ok"}');
    if (url.pathname === MOCK_PATHS.authorize) {
      // GitHub has these defaults too. That a login names its response type is a rule of auth-hardening alone.
      const defaults = { response_type: "code", redirect_uri: callbackUrl };
      request.url = `${url.pathname}?${new URLSearchParams({ ...defaults, ...Object.fromEntries(url.searchParams) })}`;
    }
    provider ??= createProvider(origin);
    (await provider)(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}
