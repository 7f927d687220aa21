import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "../../world/wait";
import { scratch } from "./run";

// Meets core and operational. Its arguments are its role, and then any quirks.
const SERVER = `
const [role, ...quirks] = process.argv.slice(2);
require("fs").appendFileSync("pids", process.pid + "\\n");
if (quirks.includes("stubborn")) process.on("SIGTERM", () => {});
if (quirks.includes("wrapper") || quirks.includes("escapee")) {
  const inner = [__filename, role, ...quirks.filter((quirk) => quirk === "stubborn")];
  require("child_process").spawn(process.execPath, inner, { stdio: "inherit", detached: quirks.includes("escapee") });
  return;
}
console.error(role + " is starting");
if (quirks.includes("single")) {
  require("fs").mkdirSync("lock");
  process.on("exit", () => require("fs").rmdirSync("lock")).on("SIGTERM", () => process.exit());
}
if (quirks.includes("dies")) console.error(process.env.API_TOKEN, "db_password=also-private");
if (quirks.includes("dies")) throw new Error("the database is missing");
if (quirks.includes("deaf")) return setInterval(() => {}, 1000);
const warm = Date.now() + (quirks.includes("cold") ? 1200 : 0);
const server = require("http").createServer((request, response) => {
  if (quirks.includes("hangs") && request.url === "/") return require("fs").writeFileSync("asked", "");
  if (quirks.includes("crashes") && request.url === "/") throw new Error("the root is cursed");
  const status = Date.now() < warm ? "fail" : "pass";
  const checks = { "bff:status": [{ status, componentType: "system", time: new Date() }] };
  const description = process.env.DESCRIPTION ?? (role === "web" ? "IDP Web Server" : "IDP BFF Server");
  response.writeHead(status === "pass" ? 200 : 503, { "content-type": request.url === "/" ? "application/json" : "application/health+json" });
  response.end(JSON.stringify({ status, service: "idp-bff", serviceId: "idp-" + role, description, checks }));
});
const port = process.env[role === "web" ? "OUR_IDP_PORT" : "OUR_IDP_API_PORT"];
setTimeout(() => server.listen(port, "127.0.0.1"), quirks.includes("slow") ? 1200 : 0);
`;

/** A folder with a stack that --start can run. */
export function startable(run = {}, files = {}) {
  return scratch({
    "server.js": SERVER,
    "stack.json": { capabilities: {}, run: { web: "node server.js web", bff: "node server.js bff", ...run } },
    ...files,
  });
}

export const SERVER_FILES = { "server.js": SERVER };

function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // Where no init process collects orphans, the dead stay listed.
    return (
      process.platform === "win32" ||
      !execFileSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" })
        .trim()
        .startsWith("Z")
    );
  } catch {
    return false;
  }
}

export function startedPids(dir) {
  return existsSync(join(dir, "pids")) ? readFileSync(join(dir, "pids"), "utf8").trim().split("\n").map(Number) : [];
}

export async function assertNoneLeft(dir, started) {
  const pids = startedPids(dir);
  await eventually(1000, () => !pids.some(isAlive));
  const left = pids.filter(isAlive);
  for (const pid of left) process.kill(pid, "SIGKILL");
  assert.deepEqual(left, []);
  if (started !== undefined) assert.equal(pids.length, started);
}
