import { createHash } from "node:crypto";
import type { Browser as Chromium, Page } from "playwright-core";
import { messageOf, RunnerError } from "../rule";
import { credentialsOf } from "./address";
import { findBrowser } from "./find-browser";
import { verifiedCertificate } from "./http";
import { rememberClosedShadowRoots } from "./read-page";

const LAUNCH_TIMEOUT_MS = 30_000;
const SPARE_PAGES = 2;

/** The one browser of a run. It is launched when first needed, and each page gets a context of its own. */
export class Browser {
  private launched?: Promise<Chromium>;
  private readonly spares: Promise<Page>[] = [];

  constructor(
    private readonly configuredPath: string | undefined,
    private readonly site: URL,
  ) {}

  /** Opens pages ahead of need, so that the browser starts while other scenarios run. */
  warmUp(): void {
    while (this.spares.length < SPARE_PAGES) {
      const page = this.openPage();
      // Whoever takes the page meets the error.
      page.catch(() => undefined);
      this.spares.push(page);
    }
  }

  newPage(): Promise<Page> {
    return this.spares.shift() ?? this.openPage();
  }

  async close(): Promise<void> {
    await this.launched?.then((chromium) => chromium.close()).catch(() => undefined);
  }

  private async openPage(): Promise<Page> {
    this.launched ??= this.start();
    const credentials = credentialsOf(this.site);
    const context = await (await this.launched).newContext({
      httpCredentials: credentials && { ...credentials, origin: this.site.origin },
      // A service worker could answer in the stack's place, or in the suite's.
      serviceWorkers: "block",
    });
    await context.addInitScript(rememberClosedShadowRoots);
    return context.newPage();
  }

  private async start(): Promise<Chromium> {
    const executablePath = findBrowser(this.configuredPath);
    const { chromium } = require("playwright-core") as typeof import("playwright-core");
    const args = ["--disable-background-networking", "--disable-gpu", ...(await privateCaArguments(this.site))];
    try {
      return await chromium.launch({
        executablePath,
        args,
        timeout: LAUNCH_TIMEOUT_MS,
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
    } catch (error) {
      const [summary, ...log] = messageOf(error).split("\n");
      const output = log.filter((line) => line.includes("][err]")).slice(-5);
      throw new RunnerError(
        [
          `The browser ${executablePath} did not start. Set IDP_UI_BROWSER_PATH to one that does.`,
          summary,
          ...output,
        ].join("\n"),
      );
    }
  }
}

/** Chromium doesn't read NODE_EXTRA_CA_CERTS, so it is told to trust the one key that Node has verified with it. */
async function privateCaArguments(site: URL): Promise<string[]> {
  if (site.protocol !== "https:" || !process.env.NODE_EXTRA_CA_CERTS) return [];
  const certificate = await verifiedCertificate(site, LAUNCH_TIMEOUT_MS);
  const key = certificate?.publicKey.export({ type: "spki", format: "der" });
  return key ? [`--ignore-certificate-errors-spki-list=${createHash("sha256").update(key).digest("base64")}`] : [];
}
