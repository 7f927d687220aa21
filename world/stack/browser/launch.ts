import { createHash } from "node:crypto";
import type { Browser } from "playwright-core";
import { messageOf } from "../../rule";
import { findBrowser } from "./find";

const LAUNCH_TIMEOUT_MS = 30_000;
const ARGUMENTS = ["--disable-background-networking", "--disable-gpu"];
/** One process fewer to start. It replaces Playwright's list of features, of which a shell has only the second. */
const SHELL_ARGUMENTS = [...ARGUMENTS, "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface"];

export async function launchBrowser(configuredPath: string | undefined, site: URL): Promise<Browser> {
  const executablePath = findBrowser(configuredPath);
  const { chromium } = await import("playwright-core");
  const args = [
    ...(/headless.shell/.test(executablePath) ? SHELL_ARGUMENTS : ARGUMENTS),
    ...(await privateCaArguments(site)),
  ];
  // The run handles signals itself, since it has servers to stop and reports to write.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  return chromium.launch({ executablePath, args, timeout: LAUNCH_TIMEOUT_MS, ...signals }).catch((error) => {
    const [summary, ...log] = messageOf(error).split("\n");
    const output = log.filter((line) => line.includes("][err]")).slice(-5);
    const advice = `The browser ${executablePath} did not start. Set IDP_UI_BROWSER_PATH to one that does.`;
    throw new Error([advice, summary, ...output].join("\n"));
  });
}

/** Chromium doesn't read NODE_EXTRA_CA_CERTS, so it is told to trust the one key that Node has verified with it. */
async function privateCaArguments(site: URL): Promise<string[]> {
  if (site.protocol !== "https:" || !process.env.NODE_EXTRA_CA_CERTS) return [];
  const certificate = await (await import("../http")).verifiedCertificate(site, LAUNCH_TIMEOUT_MS);
  const key = certificate?.publicKey.export({ type: "spki", format: "der" });
  return key ? [`--ignore-certificate-errors-spki-list=${createHash("sha256").update(key).digest("base64")}`] : [];
}
