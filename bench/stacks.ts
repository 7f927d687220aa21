// Times the stackproof command against the baseline, side by side, on the Node.js reference stack.
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import which from "which";
import { readStackManifest } from "../support/config/stack-manifest";
import { planLaunch } from "../support/launch/stack";
import { findBrowser } from "../world/stack/browser/find";
import { occupy } from "../world/stack/ports";
import { withServers } from "./baseline/runner";
import { CUCUMBER, medians, node, peakMemory, root, STACKPROOF, type Variables } from "./measure";

const STACK = join(root, "stacks/nodejs/react-fastify/rest");
const LOOP = [join(__dirname, "baseline/node_modules/tsx/dist/cli.mjs"), join(__dirname, "baseline/loop.ts")];
const CHECK = [STACKPROOF, "stack", STACK];
const HTTP_PROFILES = "core,operational,status-profile,auth-profile";
const ALL_PROFILES = `${HTTP_PROFILES},ui-profile`;

async function freeAddresses(): Promise<Variables> {
  const listeners = await Promise.all([occupy("127.0.0.1", 0), occupy("127.0.0.1", 0)]);
  const [web, bff] = listeners.map((listener) => (listener.address() as AddressInfo).port);
  for (const listener of listeners) listener.close();
  return {
    OUR_IDP_PORT: `${web}`,
    OUR_IDP_API_PORT: `${bff}`,
    IDP_WEB_URL: `http://127.0.0.1:${web}`,
    IDP_BFF_URL: `http://127.0.0.1:${bff}`,
  };
}

async function compare(
  work: string,
  goal: string,
  args: string[],
  env: Variables,
  baseline: () => Promise<unknown> = () => node(LOOP, env),
): Promise<void> {
  const [theirs = 0, ours = 0] = await medians(baseline, () => node(args, env));
  console.log(
    `| ${work} | ${theirs} | ${ours} | ${(theirs / ours).toFixed(2)}x | ${goal} | ${await peakMemory(args, env)} |`,
  );
}

async function main(): Promise<void> {
  const chromium = which.sync(process.env.BASELINE_BROWSER ?? "chromium", { nothrow: true });
  if (!chromium) throw new Error("The baseline renders in full Chromium. Install it, or set BASELINE_BROWSER.");
  const found = findBrowser(undefined);
  console.log(`Node.js ${process.version}. Stackproof finds ${found}; the baseline uses ${chromium}.\n`);
  console.log("| Work | Baseline, ms | Stackproof, ms | Ratio | Goal | Peak MB |\n|---|--:|--:|--:|--:|--:|");

  Object.assign(process.env, await freeAddresses(), { BASELINE_BROWSER: chromium });
  const options = { kind: "stack", target: STACK } as const;
  const stack = await planLaunch(options, readStackManifest(options));
  await stack.start({ withProvider: true });
  await stack.ready();
  const running = { OUR_IDP_OAUTH_PROVIDER: "mock", OUR_IDP_OAUTH_MOCK_PORT: String(stack.mockPort) };
  const all = { ...running, IDP_CONTRACT_PROFILES: ALL_PROFILES };
  const http = { ...running, IDP_CONTRACT_PROFILES: HTTP_PROFILES };
  await compare("23 scenarios, running stack", "2x", CHECK, all);
  await compare("The same, both in full Chromium", "", CHECK, { ...all, IDP_UI_BROWSER_PATH: chromium });
  await compare("The same, both in the browser that Stackproof finds", "", CHECK, { ...all, BASELINE_BROWSER: found });
  await compare("18 HTTP scenarios, running stack", "0.8x", CHECK, http);
  await compare("The same through stock cucumber-js, from the sources", "", [CUCUMBER], {
    ...http,
    IDP_STACK_PATH: STACK,
  });
  await stack.stop();

  const started = { ...(await freeAddresses()), IDP_CONTRACT_PROFILES: ALL_PROFILES };
  await compare("Start, 23 scenarios, stop", "2x", [...CHECK, "--start"], started, () =>
    withServers(STACK, started, () => node(LOOP, started)),
  );
}

void main();
