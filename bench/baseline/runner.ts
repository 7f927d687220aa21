// Does the work of the replaced harness's runner. It runs inside the benchmark, so it is charged no start-up of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Variables } from "../measure";

function answers(url: string): Promise<boolean> {
  return new Promise((resolve) => {
    get(url, { agent: false }, (response) => resolve(Boolean(response.resume()))).on("error", () => resolve(false));
  });
}

/** Starts both servers, polls them once a second, checks, and stops them. */
export async function withServers(folder: string, env: Variables, check: () => Promise<unknown>): Promise<void> {
  const { run } = JSON.parse(readFileSync(join(folder, "stack.json"), "utf8"));
  const servers = [run.web, run.bff].map((command: string) => {
    const [file = "", ...args] = command.split(" ");
    return spawn(file, args, { cwd: folder, env: { ...process.env, ...env }, stdio: "ignore" });
  });
  try {
    for (const url of [env.IDP_WEB_URL, env.IDP_BFF_URL]) while (!(await answers(`${url}/health`))) await sleep(1000);
    await check();
  } finally {
    await Promise.all(servers.map((server) => server.kill() && once(server, "exit")));
  }
}
