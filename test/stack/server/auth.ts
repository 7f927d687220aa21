import { createHash, randomUUID } from "node:crypto";
import { json, redirect, refusal } from "./answer";

/** The decisions of a sound sign-in. A variant's `auth` replaces some. */
const SOUND = {
  pkce: false,
  parameters: {},
  newState: (_cookies) => randomUUID(),
  newSession: () => randomUUID(),
  accepts: ({ issued, used, state, cookies }) => issued && !used && state === cookies.idp_state,
  /** Whom to sign in when the provider names nobody. */
  fallbackUser: undefined,
  userOf: (session, sessions) => sessions.get(session),
  attributes: "Path=/; HttpOnly; SameSite=Lax",
  endsSession: true,
  logoutMethods: ["POST"],
};

export function authRoutes(env, decisions) {
  const auth = { ...SOUND, ...decisions };
  const logins = new Map();
  const sessions = new Map();
  const client = { client_id: env.OUR_IDP_OAUTH_CLIENT_ID, redirect_uri: env.OUR_IDP_OAUTH_REDIRECT_URL };

  function login({ cookies }) {
    const [state, verifier] = [auth.newState(cookies), randomUUID() + randomUUID()];
    logins.set(state, { verifier, used: false });
    const challenge = createHash("sha256").update(verifier).digest("base64url");
    const pkce = auth.pkce && { code_challenge: challenge, code_challenge_method: "S256" };
    const parameters = Object.entries({ response_type: "code", ...client, state, ...pkce, ...auth.parameters });
    const query = new URLSearchParams(parameters.filter(([, value]) => value !== undefined));
    return redirect(`${env.OUR_IDP_OAUTH_AUTH_URL}?${query}`, `idp_state=${state}; Path=/; HttpOnly; SameSite=Lax`);
  }

  async function userFor(code, verifier) {
    const grant = { grant_type: "authorization_code", code, ...(auth.pkce && { code_verifier: verifier }) };
    const body = new URLSearchParams({ ...client, client_secret: env.OUR_IDP_OAUTH_CLIENT_SECRET, ...grant });
    const token = await (await fetch(env.OUR_IDP_OAUTH_TOKEN_URL, { method: "POST", body })).json();
    const headers = { authorization: `Bearer ${token.access_token}` };
    const user = await fetch(env.OUR_IDP_OAUTH_USERINFO_URL, { headers });
    return user.ok ? user.json() : auth.fallbackUser;
  }

  async function callback({ query: { state, code }, cookies }) {
    const login = logins.get(state);
    if (!auth.accepts({ issued: Boolean(login), used: login?.used, state, cookies })) return refusal(400);
    if (login) login.used = true;
    const user = await userFor(code, login?.verifier);
    if (!user) return refusal(400);
    const session = auth.newSession();
    sessions.set(session, user);
    return redirect("/", "idp_state=; Path=/; Max-Age=0", `idp_session=${session}; ${auth.attributes}`);
  }

  function me({ cookies }) {
    const user = auth.userOf(cookies.idp_session, sessions);
    return user ? json(user) : refusal(401);
  }

  function logout({ cookies }) {
    if (auth.endsSession) sessions.delete(cookies.idp_session);
    return { status: 204, cookies: [`idp_session=; ${auth.attributes}; Max-Age=0`] };
  }

  return {
    "/auth/login": { GET: login },
    "/auth/callback": { GET: callback },
    "/auth/me": { GET: me },
    "/auth/logout": Object.fromEntries(auth.logoutMethods.map((method) => [method, logout])),
  };
}
