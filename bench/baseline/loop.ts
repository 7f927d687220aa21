// Does the work of a plain-loop contract harness: a reachability probe and a request per test,
// and one browser process per rendered page. It is for timing only and checks no contract rule.
import { execFile } from "node:child_process";
import { request } from "node:http";
import { promisify } from "node:util";

const web = process.env.IDP_WEB_URL ?? "http://127.0.0.1:3000";
const bff = process.env.IDP_BFF_URL ?? "http://127.0.0.1:8000";
const summary = `${bff}/api/portal/summary`;

const requests: Record<string, string[]> = {
  core: [`${web}/`, `${web}/health`, `${bff}/`, `${bff}/health`, `${bff}/readiness`],
  operational: [`${web}/`, `${web}/health`, `${bff}/health`, `${bff}/health`, `${bff}/readiness`],
  "status-profile": [summary, summary, summary],
  "auth-profile": ["me", "login", "callback", "me", "logout"].map((step) => `${bff}/auth/${step}`),
  "ui-profile": [`${web}/`, `${web}/`],
};

function get(url: string): Promise<void> {
  return new Promise((done, fail) => {
    request(url, (response) => response.resume().on("end", done))
      .on("error", fail)
      .end();
  });
}

async function render(url: string): Promise<void> {
  const { stdout } = await promisify(execFile)(process.env.BASELINE_BROWSER ?? "chromium", [
    ...[
      "--headless",
      "--disable-gpu",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
    ],
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...["--virtual-time-budget=10000", "--dump-dom", url],
  ]);
  if (!stdout.includes("Observed Components")) throw new Error(`${url} did not render`);
}

async function main(): Promise<void> {
  for (const profile of (process.env.IDP_CONTRACT_PROFILES ?? "core,operational").split(",")) {
    for (const url of requests[profile] ?? []) {
      await get(new URL("/", url).href);
      await get(url);
      console.log(JSON.stringify({ profile, url }));
    }
    if (profile === "ui-profile") for (const path of ["/", "/status"]) await render(web + path);
  }
}

void main();
