import type { Browser, Frame, Page } from "playwright-core";
import { messageOf } from "../../rule";
import { within } from "../../wait";
import { credentialsOf } from "../address";
import { launchBrowser } from "./launch";
import { isFrameShown, prepareToRead, readPage, type Search, type Sighting } from "./read-page";

/** A document may stream for ever, so its end is not waited for beyond this. */
const PARSING_MS = 1000;
const SPARE_PAGES = 2;

export interface RendererSettings {
  browserPath?: string;
  site: string;
  timeoutMs: number;
}

/** What the suite answers in the stack's place. Without a status, the connection is lost. */
export interface StandIn {
  path: string;
  status?: number;
  json?: object;
}

export interface Happenings {
  uncaughtErrors: string[];
  /** Documents that answered with an error, as after a script's redirect. */
  errorPages: string[];
  askedStandIn: boolean;
  browserDied: boolean;
}

/** Only plain data goes in and out, so that a renderer can run in another thread. */
export type Rendering = Omit<Renderer, "page">;

/** The one browser of a run, launched when first needed, and its one open page. Each page has a context of its own. */
export class Renderer {
  private launched?: Promise<Browser>;
  private readonly spares: Promise<Page>[] = [];
  private current?: { page: Page; uncaughtErrors: string[]; errorPages: Map<Frame, string>; askedStandIn: boolean };

  constructor(private readonly settings: RendererSettings) {}

  get page(): Page {
    return this.visit.page;
  }

  /** Opens pages ahead of need, so that the browser starts while other scenarios run. */
  async warmUp(): Promise<void> {
    while (this.spares.length < SPARE_PAGES) this.spares.push(this.newPage());
    // Whoever takes a page meets its error.
    await Promise.allSettled(this.spares);
  }

  /** Rejects when the browser fails. When the page does, it resolves to what came in place of a 2xx. */
  async open(url: string, standIn?: StandIn): Promise<string | undefined> {
    const page = await (this.spares.shift() ?? this.newPage());
    await this.watch(page, standIn);
    try {
      const response = await page.goto(url, { waitUntil: "commit" });
      if (response?.request().redirectedFrom()) return `a redirect to ${response.url()}`;
      if (!response?.ok()) return String(response?.status());
    } catch (error) {
      return messageOf(error).split("\n")[0];
    }
    // Before its first paint a page may hold text that its style sheets and scripts are about to take away.
    await page.waitForLoadState("domcontentloaded", { timeout: PARSING_MS }).catch(() => undefined);
    await this.patiently(page.evaluate(() => new Promise(requestAnimationFrame)));
    return undefined;
  }

  /** For each text or role, the best that any visible frame makes of it right now. */
  async look(search: Search): Promise<Sighting[]> {
    const frames = this.page.frames().filter((frame) => !this.visit.errorPages.has(frame));
    const byFrame = await Promise.all(frames.map((frame) => lookIn(frame, search)));
    return [search.texts ?? [], search.roles ?? []].flat().map((_wanted, index) => {
      const sightings = byFrame.map((frame) => frame[index] ?? "absent");
      return sightings.includes("shown") ? "shown" : (sightings.find((sighting) => sighting !== "absent") ?? "absent");
    });
  }

  async happenings(): Promise<Happenings> {
    const { uncaughtErrors, errorPages, askedStandIn } = this.visit;
    return {
      uncaughtErrors,
      errorPages: [...errorPages.values()],
      askedStandIn,
      browserDied: !this.page.context().browser()?.isConnected(),
    };
  }

  async hasElement(id: string): Promise<boolean> {
    return (await this.page.locator(`id=${id}`).count()) > 0;
  }

  /** Waits by the page's own clock. */
  async pause(ms: number): Promise<void> {
    await this.patiently(this.page.evaluate((delay) => new Promise((resolve) => setTimeout(resolve, delay)), ms));
  }

  text(timeout: number): Promise<string | undefined> {
    return within(
      timeout,
      this.page.innerText("body").catch(() => undefined),
    );
  }

  screenshot(timeout: number): Promise<Uint8Array | undefined> {
    return this.page.screenshot({ type: "jpeg", quality: 70, timeout }).catch(() => undefined);
  }

  async closePage(): Promise<void> {
    // Nothing depends on the old context, so nothing waits for it to go.
    this.current?.page
      .context()
      .close()
      .catch(() => undefined);
    this.current = undefined;
  }

  async close(): Promise<void> {
    await this.launched?.then((browser) => browser.close()).catch(() => undefined);
  }

  private get visit(): NonNullable<Renderer["current"]> {
    if (!this.current) throw new Error("This step needs a page, and no earlier step has opened one.");
    return this.current;
  }

  /** A page that is stuck or navigating fails the look that follows, with a better message than this could give. */
  private async patiently(work: Promise<unknown>): Promise<void> {
    await within(this.settings.timeoutMs, Promise.allSettled([work]));
  }

  private async newPage(): Promise<Page> {
    const site = new URL(this.settings.site);
    this.launched ??= launchBrowser(this.settings.browserPath, site);
    const credentials = credentialsOf(site);
    const context = await (await this.launched).newContext({
      httpCredentials: credentials && { ...credentials, origin: site.origin },
      // A service worker could answer in the stack's place, or in the suite's.
      serviceWorkers: "block",
    });
    context.setDefaultTimeout(this.settings.timeoutMs);
    await context.addInitScript(prepareToRead);
    return context.newPage();
  }

  private async watch(page: Page, standIn?: StandIn): Promise<void> {
    const visit: Renderer["current"] = { page, uncaughtErrors: [], errorPages: new Map(), askedStandIn: false };
    this.current = visit;
    page.on("pageerror", (error) => visit.uncaughtErrors.push(error.message || String(error)));
    page.on("response", (response) => {
      if (!response.request().isNavigationRequest()) return;
      if (response.status() < 400) visit.errorPages.delete(response.frame());
      else visit.errorPages.set(response.frame(), `${response.url()} answered ${response.status()}`);
    });
    if (!standIn) return;
    const { path, status, json } = standIn;
    await page.route(
      ({ pathname }) => pathname.replace(/\/$/, "").endsWith(path),
      async (route) => {
        // Answering fails when the page has withdrawn its request, which is the page's right.
        await (status ? route.fulfill({ status, json }) : route.abort("connectionreset")).catch(() => undefined);
        visit.askedStandIn = true;
      },
    );
  }
}

async function lookIn(frame: Frame, search: Search): Promise<Sighting[]> {
  try {
    // A frame whose document never comes would hold up every look at the others.
    if (frame.parentFrame() && !(frame.url() && (await (await frame.frameElement()).evaluate(isFrameShown)))) return [];
    return await frame.evaluate(readPage, search);
  } catch {
    // The frame is navigating or has gone; the next look will tell.
    return [];
  }
}
