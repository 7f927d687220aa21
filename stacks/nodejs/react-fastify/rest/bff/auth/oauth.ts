import { createHash } from "node:crypto";
import type { User } from "../../common/api.ts";
import type { Provider } from "./settings.ts";

/** What must be remembered between sending a browser to the provider and its return. */
export interface Login {
  codeVerifier: string;
  redirectUrl: string;
}

const PROVIDER_TIMEOUT_MS = 4_000;

export function authorizationUrl(provider: Provider, login: Login, state: string): string {
  const url = new URL(provider.authUrl);
  const parameters = {
    response_type: "code",
    client_id: provider.clientId,
    redirect_uri: login.redirectUrl,
    scope: "read:user",
    state,
    code_challenge: createHash("sha256").update(login.codeVerifier).digest("base64url"),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url.href;
}

/** Trades the code for a token and the token for a user. The token is not kept. */
export async function identify(provider: Provider, login: Login, code: string): Promise<User> {
  const { access_token: token } = await askProvider(provider.tokenUrl, {
    method: "POST",
    body: new URLSearchParams({
      grant_type: "authorization_code",
      code,
      code_verifier: login.codeVerifier,
      redirect_uri: login.redirectUrl,
      client_id: provider.clientId,
      client_secret: provider.clientSecret,
    }),
  });
  // GitHub refuses a code with 200 and no token.
  if (typeof token !== "string") throw new Error("the provider gave no access token");

  const user = await askProvider(provider.userinfoUrl, { headers: { authorization: `Bearer ${token}` } });
  if (typeof user.login !== "string" || !user.login) throw new Error("the provider gave no login");
  return { login: user.login, name: typeof user.name === "string" ? user.name : undefined };
}

async function askProvider(url: string, request: RequestInit): Promise<Record<string, unknown>> {
  const response = await fetch(url, {
    ...request,
    headers: { accept: "application/json", ...request.headers },
    redirect: "error",
    signal: AbortSignal.timeout(PROVIDER_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`the provider answered ${response.status}`);
  return response.json();
}
