const ANONYMOUS = "auth-profile:me endpoint returns 401 when unauthenticated";
const LOGIN = "auth-profile:login endpoint initiates the OAuth flow";
const CALLBACK = "auth-profile:callback endpoint completes the OAuth flow";
const ME = "auth-profile:me endpoint returns 200 with user JSON when authenticated";
const LOGOUT = "auth-profile:logout endpoint returns 204 and clears session cookie";
const SIGNED_IN = [CALLBACK, ME, LOGOUT];

const loginTo = (edit) => ({ "bff /auth/login": ({ location }) => ({ location: edit(location) }) });
const sessionCookie = (edit) => ({ "bff /auth/callback": ({ cookies }) => ({ cookies: [edit(cookies[1])].flat() }) });
const me = (status, change) => ({ "bff /auth/me": (answer) => (answer.status === status ? change : {}) });
const logoutCookie = (cookie) => ({ "bff /auth/logout": { cookies: [cookie] } });
const NO_COOKIE = /without a cookie idp_session for \/auth\/me/;
const COOKIE_LEFT = /leaves the cookie idp_session in the browser/;

// biome-ignore format: a table reads best with a row to a line
const faults = {
  "a user for a stranger": [me(401, { status: 200, json: { login: "guest" } }), ANONYMOUS, /expected: 401\s+actual: +200/],
  "403 for a stranger": [me(401, { status: 403 }), ANONYMOUS, /actual: +403/],
  "a login with a Location and a 200": [{ "bff /auth/login": { status: 200 } }, [LOGIN, ...SIGNED_IN], /is not a redirect/],
  "a login with a Location and a 304": [{ "bff /auth/login": { status: 304 } }, [LOGIN, ...SIGNED_IN], /is not a redirect/],
  "a login without a Location": [loginTo(() => undefined), [LOGIN, ...SIGNED_IN], /no Location header/],
  "a login to a longer path": [loginTo((url) => url.replace("authorize", "authorize-2")), [LOGIN, ...SIGNED_IN], /does not redirect to the provider.*authorize-2/s],
  "a login to the right path on the BFF": [loginTo((url) => url.slice(url.indexOf("/oauth"))), [LOGIN, ...SIGNED_IN], /does not redirect to the provider/],
  "a login that only mentions the provider": [loginTo((url) => `/elsewhere?next=${url}`), [LOGIN, ...SIGNED_IN], /does not redirect to the provider.*elsewhere/s],
  "an empty state": [{ auth: { newState: () => "", accepts: () => true } }, LOGIN, /without a state/],
  "a state under another name": [{ auth: { parameters: { state: undefined, app_state: "1" }, accepts: () => true } }, LOGIN, /without a state/],
  "a login that returns somewhere else": [{ auth: { parameters: { redirect_uri: "http://127.0.0.1/welcome" } } }, SIGNED_IN, /redirect_uri that ends in \/auth\/callback/],
  "a PKCE challenge that is never answered": [{ auth: { parameters: { code_challenge: "x".repeat(43), code_challenge_method: "S256" } } }, SIGNED_IN, /status 400/],

  "a callback that answers 200": [{ "bff /auth/callback": { status: 200 } }, CALLBACK, /is not a redirect/],
  "a callback without a Location": [{ "bff /auth/callback": { location: undefined } }, CALLBACK, /no Location header/],
  "no session cookie": [sessionCookie(() => []), SIGNED_IN, /no Set-Cookie header/],
  "a cookie whose name only ends right": [sessionCookie((cookie) => `my_${cookie}`), SIGNED_IN, NO_COOKIE],
  "a cookie without a value": [sessionCookie(() => "idp_session=; Path=/"), SIGNED_IN, NO_COOKIE],
  "a cookie that has expired": [sessionCookie((cookie) => `${cookie}; Max-Age=0`), SIGNED_IN, NO_COOKIE],
  "a cookie for the callback alone": [sessionCookie((cookie) => `${cookie}; Path=/auth/callback`), SIGNED_IN, NO_COOKIE],
  "a cookie for another domain": [sessionCookie((cookie) => `${cookie}; Domain=example.com`), SIGNED_IN, NO_COOKIE],
  "a cookie folded into another's header": [sessionCookie((cookie) => `theme=dark; Path=/, ${cookie}`), SIGNED_IN, NO_COOKIE],

  "a session that is forgotten": [{ auth: { userOf: () => undefined } }, ME, /expected: 200\s+actual: +401/],
  "a user as HTML": [me(200, { type: "text/html" }), ME, /wrong media type/],
  "a login one level down": [me(200, { json: { user: { login: "mock-user" } } }), ME, /login is missing/],
  "an empty login": [me(200, { fields: { login: "" } }), ME, /login is non-empty/],
  "a number for a login": [me(200, { fields: { login: 1 } }), ME, /login is a string/],

  "a logout that answers 200": [{ "bff /auth/logout": { status: 200 } }, LOGOUT, /expected: 204\s+actual: +200/],
  "a logout that fails only with a session": [{ "bff /auth/logout": (_, { cookies }) => ({ status: cookies.idp_session ? 500 : 204 }) }, LOGOUT, /actual: +500/],
  "a logout that only empties the cookie": [logoutCookie("idp_session=; Path=/"), LOGOUT, COOKIE_LEFT],
  "a logout that expires another path's cookie": [logoutCookie("idp_session=; Max-Age=0"), LOGOUT, COOKIE_LEFT],
  "a logout whose Max-Age outlasts its Expires": [logoutCookie("idp_session=x; Path=/; Max-Age=0600; Expires=Thu, 01 Jan 1970 00:00:00 GMT"), LOGOUT, COOKIE_LEFT],
};

export const signIn = { groups: ["auth-profile"], faults };
