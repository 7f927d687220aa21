import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

export const root = join(__dirname, "..");
export const STACKPROOF = join(root, "bin/stackproof.js");
export const CUCUMBER = join(root, "node_modules/@cucumber/cucumber/bin/cucumber.js");
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 11);

export type Variables = Record<string, string>;

/** Runs node to its end, and returns what it wrote to stderr. Only a run that succeeds is worth timing. */
export async function node(args: string[], env: Variables = {}): Promise<string> {
  const child = spawn(process.execPath, args, { cwd: root, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) child[name].on("data", (text) => (output[name] += text));
  const [code] = await once(child, "close");
  if (code !== 0)
    throw new Error(`node ${args.join(" ")} ended with ${code}:\n${output.stdout.slice(-2000)}${output.stderr}`);
  return output.stderr;
}

/** The median time of each work, in ms. They take turns, after one round to warm up, so that drift hits all alike. */
export async function medians(...works: (() => Promise<unknown>)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, work] of works.entries()) {
      const started = performance.now();
      await work();
      if (round > 0) times[index]?.push(performance.now() - started);
    }
  }
  return times.map((all) => Math.round(all.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)] ?? 0));
}

/** The peak resident memory of the node process itself, in MB. */
export async function peakMemory(args: string[], env?: Variables): Promise<number> {
  const report = 'process.on("exit", () => console.error("\\npeak", process.resourceUsage().maxRSS))';
  const stderr = await node(["--import", `data:text/javascript,${encodeURIComponent(report)}`, ...args], env);
  return Math.round((Number(/^peak (\d+)$/m.exec(stderr)?.[1]) * 1024) / 1e6);
}
