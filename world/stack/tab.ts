import type { Frame, Page, Route } from "playwright-core";
import type { Evidence } from "../evidence";
import { messageOf, RuleBroken } from "../rule";
import { harmless } from "../text";
import { eventually, within } from "../wait";
import { withoutCredentials } from "./address";
import { isFrameShown, readPage, type Search, type Sighting } from "./read-page";
import type { Stack } from "./stack";

export const SUMMARY_PATH = "/api/portal/summary";
/** For what is only evidence: a page that is stuck must not hold up the verdict. */
const GLANCE_MS = 2000;
/** A document may stream for ever, so its end is not waited for beyond this. */
const PARSING_MS = 1000;

/** One scenario's page in the browser. */
export class Tab {
  /** The uncaught errors of the page that is open. */
  errors: string[] = [];
  /** When set, the suite answers the page's summary requests in the stack's place. */
  summary?: { answer(route: Route): Promise<void>; labels: string[]; asked?: boolean };
  /** Frames whose latest document is an error page, as after a script's redirect. Nothing in them counts as shown. */
  private readonly errorPages = new Map<Frame, string>();
  private opened?: { page: Page; url: string };

  constructor(
    private readonly stack: Stack,
    private readonly evidence: Evidence,
  ) {}

  /** Playwright's page. */
  get page(): Page {
    if (!this.opened) throw new Error("This step needs a page, and no earlier step has opened one.");
    return this.opened.page;
  }

  async open(address: URL): Promise<void> {
    await this.close();
    const [page, url, { summary }] = [await this.stack.browser.newPage(), withoutCredentials(address), this];
    this.opened = { page, url };
    this.errors = [];
    this.errorPages.clear();
    page.setDefaultTimeout(this.stack.timeoutMs);
    page.on("pageerror", (error) => this.errors.push(error.message || String(error)));
    page.on("response", (response) => {
      if (!response.request().isNavigationRequest()) return;
      if (response.status() < 400) this.errorPages.delete(response.frame());
      else this.errorPages.set(response.frame(), `${response.url()} answered ${response.status()}`);
    });
    if (summary) {
      await page.route(
        ({ pathname }) => pathname.replace(/\/$/, "").endsWith(SUMMARY_PATH),
        async (route) => {
          // Answering fails when the page has withdrawn its request, which is the page's right.
          await summary.answer(route).catch(() => undefined);
          summary.asked = true;
        },
      );
    }
    const response = await page.goto(url, { waitUntil: "commit" }).catch((error) => {
      throw new RuleBroken({ message: `The browser could not open ${url}.`, actual: messageOf(error).split("\n")[0] });
    });
    if (!response?.ok() || response.request().redirectedFrom()) {
      const actual = response?.ok() ? `a redirect to ${response.url()}` : String(response?.status());
      throw new RuleBroken({ message: `The page ${url} has the wrong status in a browser.`, expected: "2xx", actual });
    }
    // Before its first paint a page may hold text that its style sheets and scripts are about to take away.
    const parsed = page.waitForLoadState("domcontentloaded", { timeout: PARSING_MS }).catch(() => undefined);
    const painted = parsed.then(() => page.evaluate(() => new Promise(requestAnimationFrame)));
    await within(
      this.stack.timeoutMs,
      painted.catch(() => undefined),
    );
  }

  /** For each text or role, the best that any visible frame makes of it right now. */
  async look(search: Search): Promise<Sighting[]> {
    const frames = this.page.frames().filter((frame) => !this.errorPages.has(frame));
    const byFrame = await Promise.all(frames.map((frame) => lookIn(frame, search)));
    return [search.texts ?? [], search.roles ?? []].flat().map((_wanted, index) => {
      const sightings = byFrame.map((frame) => frame[index] ?? "absent");
      return sightings.includes("shown") ? "shown" : (sightings.find((sighting) => sighting !== "absent") ?? "absent");
    });
  }

  /** Waits for the condition, and otherwise fails with what the page shows instead. */
  async waitFor(
    condition: () => Promise<boolean> | boolean,
    wanted: () => { problem: string; expected: string },
  ): Promise<void> {
    if (await eventually(this.stack.timeoutMs, condition)) return;
    const { problem, expected } = wanted();
    const text = await within(
      GLANCE_MS,
      this.page.innerText("body").catch(() => undefined),
    );
    const clues = [
      text === undefined
        ? "a page that does not respond"
        : harmless(text.replace(/\s+/g, " ").trim(), 400) || "an empty page",
      ...this.errorPages.values(),
      ...(this.summary && !this.summary.asked ? [`the page never requested ${SUMMARY_PATH}`] : []),
      ...this.errors.slice(0, 3).map((error) => `uncaught error: ${error}`),
    ];
    throw this.broken(`${problem} within ${this.stack.timeoutMs} ms`, expected, clues.join("\n"));
  }

  broken(problem: string, expected: string, actual: string): RuleBroken {
    return new RuleBroken({ message: `The page ${this.opened?.url} ${problem}.`, expected, actual });
  }

  async close(): Promise<void> {
    if (!this.opened) return;
    const { page, url } = this.opened;
    this.opened = undefined;
    if (this.stack.screenshots) {
      const jpeg = await page.screenshot({ type: "jpeg", quality: 70, timeout: GLANCE_MS }).catch(() => undefined);
      if (jpeg) this.evidence.screenshot(url, jpeg);
    }
    await within(GLANCE_MS, page.context().close());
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
