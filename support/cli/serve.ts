import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { baseName } from "../../world/stack/address";
import { shellWord } from "../../world/text";
import type { Options } from "../config/options";
import { mockPortSetting, providerSetting } from "../config/provider";
import { capabilitiesOf, readStackManifest, SERVER_TITLES } from "../config/stack-manifest";
import { variable } from "../config/variables";
import { mockVariables, startMockProvider } from "../launch/mock-provider";
import { claimPort } from "../launch/ports";
import { planLaunch } from "../launch/stack";
import { packageFile } from "../package";
import { assignments, stackproof } from "../subjects/command";

/** Away from our cucumber.js, stock Cucumber would find no features, and call that a success. */
function checkCommand(variables: string): string {
  const isCheckout = existsSync(packageFile("cucumber.js"));
  return isCheckout
    ? `cd ${shellWord(packageFile())} && ${variables} npx cucumber-js`
    : `${variables} ${stackproof()} stack`;
}

/** Keeps a stack running on the development ports, until a signal comes or a server dies. */
export async function serve(target: string): Promise<void> {
  const options: Options = { kind: "stack", target };
  const manifest = readStackManifest(options);
  process.env.OUR_IDP_PORT = variable("OUR_IDP_PORT") ?? variable("PORT") ?? "3000";
  process.env.OUR_IDP_API_PORT = variable("OUR_IDP_API_PORT") ?? "8000";
  process.env.OUR_IDP_OAUTH_MOCK_PORT = String(mockPortSetting());
  const stack = await planLaunch(options, manifest);
  const withProvider = capabilitiesOf(manifest).auth.enabled && providerSetting("mock") === "mock";
  const interrupted = new Promise((signalled) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, signalled);
  });

  async function keepRunning(): Promise<void> {
    await stack.start({ withProvider });
    await stack.ready();
    const variables = assignments({
      IDP_STACK_PATH: resolve(target),
      IDP_WEB_URL: baseName(stack.urls.web),
      IDP_BFF_URL: baseName(stack.urls.bff),
      OUR_IDP_OAUTH_PROVIDER: withProvider ? "mock" : variable("OUR_IDP_OAUTH_PROVIDER"),
      OUR_IDP_OAUTH_MOCK_PORT: withProvider ? String(stack.mockPort) : undefined,
    });
    console.log(`Web server     ${baseName(stack.urls.web)}\nBFF            ${baseName(stack.urls.bff)}`);
    if (withProvider) console.log(`Mock provider  http://127.0.0.1:${stack.mockPort}`);
    console.log(`\nCheck them from another terminal:\n\n  ${checkCommand(variables.join(" "))}\n\nCtrl-C stops them.`);
    for (const { child } of stack.servers.values())
      for (const stream of [child.stdout, child.stderr]) stream?.pipe(process.stderr);
    const [name, server] = await Promise.race([...stack.servers].map((entry) => entry[1].closed.then(() => entry)));
    throw new Error(`The ${SERVER_TITLES[name]} has died. ${server.describe()}`);
  }

  await Promise.race([keepRunning(), interrupted]).finally(() => stack.stop());
}

/** Runs the mock provider alone, for a stack that is started some other way. */
export async function provide(): Promise<void> {
  const port = mockPortSetting();
  await claimPort("mock OAuth provider", "127.0.0.1", port);
  await startMockProvider(port, variable("OUR_IDP_OAUTH_REDIRECT_URL") ?? "http://localhost:8000/auth/callback");
  console.log(
    `The mock provider is running. Give these to the BFF and to the suite:\n\n${assignments(mockVariables(port)).join("\n")}`,
  );
}
