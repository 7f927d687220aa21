import { scratch, stackproof } from "../helpers/run";
import { startStack } from "./server";

/** Runs spend much of their time waiting, so a few share the processors. */
export const TOGETHER = { concurrency: 4 };

/** For a variant that makes the suite wait in vain: short, yet far beyond what a sound answer takes on a busy machine. */
export const IMPATIENT = { IDP_TIMEOUT_MS: "4000" };

/** The options of a test of these groups. */
export const whereItRuns = (groups) => ({
  skip: groups.includes("runtime") && process.platform !== "linux" && "Only Linux has both 127.0.0.2 and SIGTERM.",
});

/** Checks a variant against some profiles and batches. Its `env` is for the suite, which starts one that has `run`. */
export async function check(groups, variant) {
  const tags = ["--tags", groups.map((group) => `@${group}`).join(" or ")];
  if (variant.run) {
    const dir = scratch({ "stack.json": { capabilities: {}, run: variant.run } });
    return stackproof(["stack", dir, "--start", ...tags], { env: variant.env });
  }
  const { env, dir, close } = await startStack(variant);
  return stackproof(["stack", dir, ...tags], { env: { ...env, ...variant.env } }).finally(close);
}
