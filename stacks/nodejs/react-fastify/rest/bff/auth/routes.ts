import { randomBytes } from "node:crypto";
import cookies from "@fastify/cookie";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { LRUCache } from "lru-cache";
import type { User } from "../../common/api.ts";
import { authorizationUrl, identify, type Login } from "./oauth.ts";
import type { AuthSettings } from "./settings.ts";

const SESSION_COOKIE = "idp_session";
const STATE_COOKIE = "idp_oauth_state";
const LOGIN_SECONDS = 600;
const MAX_STORED = 10_000;

export async function authRoutes(
  app: FastifyInstance,
  { settings, webUrl }: { settings: AuthSettings; webUrl: string | undefined },
): Promise<void> {
  const logins = new LRUCache<string, Login>({ max: MAX_STORED, ttl: LOGIN_SECONDS * 1000 });
  const sessions = new LRUCache<string, User>({ max: MAX_STORED, ttl: settings.sessionSeconds * 1000 });
  // Lax, not Strict: the browser comes back from the provider's site, and must bring the state cookie.
  const cookie = { path: "/", httpOnly: true, sameSite: "lax", secure: settings.secureCookie } as const;

  await app.register(cookies);

  app.get("/login", async (request, reply) => {
    const scheme = settings.secureCookie ? "https" : "http";
    const host = portalHost(request);
    const redirectUrl = settings.redirectUrl ?? `${scheme}://${host ?? request.host}/auth/callback`;
    // A cookie set on localhost never reaches a callback on 127.0.0.1, so begin again on the callback's host.
    if (host && new URL(`${scheme}://${host}`).hostname !== new URL(redirectUrl).hostname) {
      return reply.redirect(new URL("login", redirectUrl).href);
    }

    const state = randomToken();
    const login = { codeVerifier: randomToken(), redirectUrl };
    logins.set(state, login);
    return reply
      .setCookie(STATE_COOKIE, state, { ...cookie, maxAge: LOGIN_SECONDS })
      .redirect(authorizationUrl(settings.provider, login, state));
  });

  app.get<{ Querystring: Record<string, unknown> }>("/callback", async (request, reply) => {
    const { state, code, error } = request.query;
    const login = typeof state === "string" && state === request.cookies[STATE_COOKIE] && logins.get(state);
    if (!login) return reply.code(400).send({ error: "This sign-in has expired or began in another browser" });
    logins.delete(state);
    reply.clearCookie(STATE_COOKIE, cookie);

    const portal = portalHost(request) ? "/" : (webUrl ?? "/");
    if (error !== undefined || typeof code !== "string") return reply.redirect(`${portal}?sign-in=denied`);
    try {
      const sessionId = randomToken();
      sessions.set(sessionId, await identify(settings.provider, login, code));
      sessions.delete(sessionIdOf(request));
      return reply
        .setCookie(SESSION_COOKIE, sessionId, { ...cookie, maxAge: settings.sessionSeconds })
        .redirect(portal);
    } catch (failure) {
      console.error(`Sign-in failed: ${(failure as Error).message}`);
      return reply.redirect(`${portal}?sign-in=failed`);
    }
  });

  app.get("/me", async (request, reply) => {
    return sessions.get(sessionIdOf(request)) ?? reply.code(401).send({ error: "Not signed in" });
  });

  app.post("/logout", async (request, reply) => {
    sessions.delete(sessionIdOf(request));
    return reply.clearCookie(SESSION_COOKIE, cookie).code(204).send();
  });
}

/** The host in the browser's address bar, when the request came through the web server. */
function portalHost(request: FastifyRequest): string | undefined {
  return request.headers["x-forwarded-host"]?.toString().split(",")[0];
}

function sessionIdOf(request: FastifyRequest): string {
  return request.cookies[SESSION_COOKIE] ?? "";
}

function randomToken(): string {
  return randomBytes(32).toString("base64url");
}
