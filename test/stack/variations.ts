import { randomBytes } from "node:crypto";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { MANIFEST } from "./server";
import { command } from "./server/command";
import { page } from "./server/portal";
import { acrossASecond, check, secondsFromNow, timed } from "./server/status";

const HEALTH = ["core", "operational", "http-discipline"];
const SUMMARY = ["status-profile"];
const AUTH = ["auth-profile", "auth-hardening"];
const PAGES = ["ui-profile"];
const RENDERING = ["ui-profile", "portal-rendering"];
const API = [...HEALTH, ...SUMMARY, ...AUTH];

const encoded = (coding, encode) => ({
  headers: { "content-encoding": coding },
  deliver: (response, text) => response.end(encode(text)),
});
const whenOk = (change) => (answer) => (answer.status === 200 ? change : {});
const declaring = (changes) => ({ manifest: { capabilities: { ...MANIFEST.capabilities, ...changes } } });
const inZone = (hours, offset) => secondsFromNow(hours * 3600).replace(/\.\d+Z/, offset);
const logoutCookies = (...cookies) => ({ "bff /auth/logout": ({ status }) => (status === 204 ? { cookies } : {}) });
const document = (main) => ({ body: `<!DOCTYPE html>\n<HTML\nlang=en><TITLE data-x=">">Portal</TITLE>${main}` });
const EVERYTHING = "System Status, Detailed IDP status, Observed Components, Publication Path: IDP BFF";
const KEPT_OPEN = { status: 200, type: "text/event-stream", deliver: (response) => response.write(": open\n\n") };

function inPieces(response, text) {
  response.writeEarlyHints({ link: "</style.css>; rel=preload" });
  response.write(text.slice(0, 9));
  setTimeout(() => response.end(text.slice(9)), 50);
}

/** The first answer names a component that has gone by the time the page asks. */
function changingLabels() {
  let isFirst = true;
  const components = [{ label: "Ledger (EU) + R&D <2>" }];
  return {
    components,
    "bff /api/portal/summary"() {
      const fields = isFirst ? { "components.0.label": "Retired" } : {};
      isFirst = false;
      return { fields };
    },
  };
}

/** Each is the groups to run, and a variant that must pass them. Variations that go together share a run. */
// biome-ignore format: a table reads best with a row to a line
export const VARIATIONS = {
  "wrappers, a slow start and a slow stop": [["runtime"], { run: { web: `env -- QUIET=1 ${command("web", "wrapped")}`, bff: command("bff", "starts-slowly", "drains") } }],

  "cards, which come late from another origin while an event stream is open": [RENDERING, {
    "web /api/portal/summary": { status: 404 },
    "web /bff-url": (_answer, _request, env) => ({ status: 200, json: env.IDP_BFF_URL }),
    "bff /api/portal/summary": (_, { headers }) => ({ status: 200, headers: { "access-control-allow-origin": headers.origin, "access-control-allow-credentials": "true", "access-control-allow-headers": "x-portal" } }),
    "web /events": KEPT_OPEN,
    portal: {
      extra: "<script>new EventSource('/events'); console.error('Not an uncaught error')</script><img src='/missing.png'>",
      load: async () => {
        await new Promise((resolve) => setTimeout(resolve, 250));
        const bff = await (await fetch("/bff-url")).json();
        return (await fetch(`${bff}/api/portal/summary?fresh=1`, { credentials: "include", headers: { "x-portal": "1" } })).json();
      },
      list: (all) => all.map(({ label, status }) => `<article><p>Status: ${status.toUpperCase()}</p><h3>${label}</h3></article>`).join(""),
    },
  }],
  "a table in a closed shadow root, and a flat grid in capitals, under a strict content policy": [RENDERING, {
    "web /": page("/", {
      list: (all) => `<table>${all.map(({ label, status }) => `<tr><th>${label}<td>${status}`).join("")}</table>`,
      show: (main, html) => { main.attachShadow({ mode: "closed" }).innerHTML = html; },
    }),
    "web /status": page("/status", {
      extra: "<style>main { text-transform: uppercase } div { display: grid; grid-template-columns: 1fr 1fr }</style>",
      list: (all) => `<div>${all.map(({ label, status }) => `<b>${label}</b><i>${status}</i>`).join("")}</div>`,
    }),
    "web *": { headers: { "content-security-policy": "default-src 'self' 'unsafe-inline'" } },
  }],
  "pages from the server, with tags in capitals, and no status capability": [PAGES, { ...declaring({ status: { enabled: false }, ui: { enabled: true, mode: "ssr" } }), "web *": document(EVERYTHING), "bff *": { status: 404 } }],
  "pages only for those who ask for HTML": [PAGES, { "web /": (_, { headers }) => (headers.accept.includes("text/html") ? {} : { type: "application/json", body: "{}" }) }],
  "a page that never stops streaming": [PAGES, { ...declaring({ ui: { enabled: true, mode: "server-rendered" } }), "web *": (_, { headers }) => ({ ...document(EVERYTHING), deliver: headers["sec-fetch-dest"] && ((response, text) => response.write(text)) }) }],
  "labels that change during the run, late rendering and no declared mode": [PAGES, { ...declaring({ ui: { enabled: true } }), ...changingLabels(), portal: { show: (main, html) => setTimeout(() => { main.innerHTML = html; }, 1500) } }],
  "a page that a script leads on to another, beside a frame that never loads": [PAGES, { "web /": document("<script>location.replace('/home')</script>"), "web /home": page("/"), "web /never": { deliver() {} }, portal: { extra: "<iframe src='/never'></iframe>" } }],

  "media types with parameters and capitals, a byte-order mark and extra fields": [API, { "*": ({ type, json }) => ({ type: type && `${type.toUpperCase()} ; Charset="utf-8"`, body: json && `\ufeff${JSON.stringify({ extra: [null], ...json }, null, 2)}\r\n` }) }],
  "compressed bodies": [[...HEALTH, ...SUMMARY], { "web *": encoded("gzip", gzipSync), "bff /health": encoded("br", brotliCompressSync), "bff /readiness": encoded("deflate", deflateSync), "bff /": encoded("deflate", deflateRawSync), "bff /api/portal/summary": encoded("gzip, br", (text) => brotliCompressSync(gzipSync(text))) }],
  "bodies in pieces after early hints, and a repeated media type": [HEALTH, { "*": ({ type }) => ({ deliver: inPieces, type: `${type}, ${type}` }) }],
  "a body of exactly 8 MiB, and other 2xx codes": [["core"], { "web /health": { deliver: (response, text) => response.end(text.padEnd(8 * 1024 * 1024)) }, "web /": { status: 204 }, "bff *": { status: 203 } }],
  "warnings, any component type, and readiness checks of any form": [HEALTH, {
    "bff /health": whenOk({ fields: { status: "warn", checks: { "my db/eu-1:response time": [check({ status: "warn", componentType: "queue", observedValue: 3 }), check({ status: "fail", time: "2024-02-29T23:59:59.123456789+05:30" })] } } }),
    "bff /readiness": { fields: { checks: { database: "up" } } },
  }],
  "an honest 503": [["operational", "http-discipline"], { "bff *": (answer, { path }) => (path === "/" ? {} : whenOk({ status: 503, fields: { status: "fail", checks: { "db:latency": [check({ status: "fail" })] } } })(answer)) }],

  "degraded components, shared labels, old observations and odd latencies": [SUMMARY, { components: [{ status: "degraded", label: "Ünï 名", latencyMs: 0 }, { label: "Ünï 名", age: 86_400.999, latencyMs: 0.25, region: "eu" }] }],
  "observations exactly 5 s ahead": [SUMMARY, { components: [{ age: -5 }] }],
  "a summary from 30 s ago": [SUMMARY, timed(() => [...Array(2).fill(secondsFromNow(-30)), 0])],
  "a summary from 50 s ahead, in another zone": [SUMMARY, timed(() => [...Array(2).fill(inZone(5.5 + 50 / 3600, "+05:30")), 0])],
  "an age of 0 for a nanosecond less than 1 s": [SUMMARY, timed(() => [...acrossASecond("500000001", "500000002"), 0])],
  "an age of exactly 1 s, with fractions of two lengths": [SUMMARY, timed(() => [...acrossASecond("1", "100000000000"), 1])],

  "PKCE, a Strict and Secure cookie in odd capitals, and 303 and 307": [AUTH, { auth: { pkce: true, attributes: "path=/; httponly; SECURE; samesite=STRICT" }, "bff /auth/login": { status: 307 }, "bff /auth/callback": ({ status }) => (status === 302 ? { status: 303 } : {}) }],
  "a quoted session on the default path, a state that needs escaping, and a logout by Expires": [AUTH, {
    auth: { newSession: () => `"${randomBytes(16).toString("base64url")}.sig=="`, newState: () => `${randomBytes(9).toString("hex")}/&=?`, attributes: "HttpOnly; SameSite=Lax; Expires=Fri, 01 Jan 2100 00:00:00 GMT" },
    ...logoutCookies("theme=dark", "idp_session=deleted; expires=Thu, 01-Jan-1970 00:00:01 GMT"),
  }],
  "a logout that insists on its own origin": [AUTH, { "bff /auth/logout": (_answer, { method, headers }) => (method === "POST" && headers.origin !== `http://${headers.host}` ? { status: 403, cookies: [] } : {}) }],
  "a logout that sets only another cookie, and refusals that redirect": [AUTH, { ...logoutCookies("idp_session_hint=none"), "bff /auth/callback": ({ status }) => (status === 400 ? { status: 302, location: "/?error=denied" } : {}) }],
  "a negative Max-Age that beats a later Expires, and a session that is renewed at each use": [AUTH, {
    ...logoutCookies("idp_session=x; Path=/; Max-Age=-1; Expires=Fri, 01 Jan 2100 00:00:00 GMT"),
    "bff /auth/me": (answer, { cookies }) => whenOk({ cookies: [`idp_session=${cookies.idp_session}; Path=/; Max-Age=60; HttpOnly; SameSite=Lax`] })(answer),
  }],
  "a cookie whose Domain is the BFF's own address": [AUTH, { auth: { attributes: "Domain=127.0.0.1; Path=/; HttpOnly; SameSite=Lax" } }],
  "a sign-in that works, and is not hardened": [["auth-profile"], { auth: { parameters: { response_type: undefined, redirect_uri: undefined }, accepts: () => true, attributes: "Path=/auth", endsSession: false } }],
};
