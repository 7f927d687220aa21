import { randomUUID } from "node:crypto";

const [ASKS, NEW_STATE, MISSING, UNKNOWN, REPLAYED, FOREIGN, DENIED, HTTP_ONLY, SAME_SITE, MADE_UP, OLD, GET] = [
  "login asks for an authorization code and names its client",
  "every login gets a new state",
  "a callback without a state gives no session",
  "a callback with an unknown state gives no session",
  "a replayed state gives no session",
  "another browser's state gives no session",
  "a denied consent gives no session",
  "the session cookie is HttpOnly",
  "the session cookie is SameSite Lax or Strict",
  "a made-up session gets 401",
  "the old session gets 401 after logout",
  "GET does not sign out",
].map((name) => `auth-hardening:${name}`);

const auth = (decisions) => ({ auth: decisions });
const accepts = (rule) => auth({ accepts: rule });
const isBound = ({ state, cookies }) => state === cookies.idp_state;
const isFresh = ({ issued, used }) => issued && !used;
const isSound = (callback) => isFresh(callback) && isBound(callback);
const SOMEONE = { login: "someone" };
const SESSION = /gave a session/;

// biome-ignore format: a table reads best with a row to a line
const faults = {
  "no response type": [auth({ parameters: { response_type: undefined } }), ASKS, /wrong response_type/],
  "an empty client id": [auth({ parameters: { client_id: "" } }), ASKS, /without a client_id/],
  "one state for all": [auth({ newState: () => "always-the-same" }), [NEW_STATE, FOREIGN], /repeats a state|gave a session/],
  "one state for each browser": [auth({ newState: (cookies) => cookies.idp_state ?? randomUUID() }), NEW_STATE, /repeats a state/],
  "a state that is never checked": [accepts(() => true), [MISSING, UNKNOWN, REPLAYED, FOREIGN], SESSION],
  "a state that is checked only if sent": [accepts((callback) => !callback.state || isSound(callback)), MISSING, SESSION],
  "no state that equals no cookie": [accepts((callback) => isBound(callback) && !callback.used), MISSING, SESSION],
  "any state of the right length": [accepts((callback) => (callback.issued ? isSound(callback) : callback.state?.length === 36)), UNKNOWN, SESSION],
  "a state that is never used up": [accepts((callback) => callback.issued && isBound(callback)), REPLAYED, SESSION],
  "a state that is not bound to a browser": [accepts(isFresh), FOREIGN, SESSION],
  "a binding that is checked only if sent": [accepts((callback) => isFresh(callback) && (!callback.cookies.idp_state || isBound(callback))), FOREIGN, SESSION],
  "a binding that only has to be there": [accepts((callback) => isFresh(callback) && callback.cookies.idp_state), FOREIGN, SESSION],
  "a session without consent": [auth({ fallbackUser: SOMEONE }), DENIED, SESSION],
  "HttpOnly only inside another attribute": [auth({ attributes: "Path=/; SameSite=Lax; Comment=HttpOnly" }), HTTP_ONLY, /where scripts can read it/],
  "no SameSite": [auth({ attributes: "Path=/; HttpOnly" }), SAME_SITE, /wrong SameSite/],
  "SameSite=None, which overrides Lax": [auth({ attributes: "Path=/; HttpOnly; Secure; SameSite=Lax; SameSite=None" }), SAME_SITE, /wrong SameSite.*None/s],
  "any session cookie": [auth({ userOf: (session) => session && SOMEONE }), [MADE_UP, OLD], /expected: 401\s+actual: +200/],
  "any well-formed cookie while someone is signed in": [auth({ userOf: (session, all) => /^[\da-f-]{36}$/.test(session) && [...all.values()][0] }), [MADE_UP, OLD], /expected: 401\s+actual: +200/],
  "a logout that only clears the cookie": [auth({ endsSession: false }), OLD, /expected: 401\s+actual: +200/],
  "a logout by GET": [auth({ logoutMethods: ["GET", "POST"] }), GET, /expected: 200\s+actual: +401/],
  "a refused GET that still clears the cookie": [{ "bff /auth/logout": { cookies: ["idp_session=; Path=/; Max-Age=0"] } }, GET, /expected: 200\s+actual: +401/],
};

export const hardening = { groups: ["auth-hardening"], faults };
