import type { Page } from "playwright-core";
import type { Evidence } from "../../evidence";
import { messageOf, RuleBroken, RunnerError } from "../../rule";
import { harmless } from "../../text";
import { eventually } from "../../wait";
import { withoutCredentials } from "../address";
import type { Stack } from "../stack";
import { Renderer, type Rendering, type StandIn } from "./renderer";

/** For what is only evidence: a page that is stuck must not hold up the verdict. */
const GLANCE_MS = 2000;

/** One scenario's use of the browser: it turns what the renderer sees into failures and evidence. */
export class Tab {
  readonly renderer: Rendering;
  /** When set, the suite answers the next page's summary requests, with components that have these labels. */
  standIn?: StandIn & { labels?: string[] };
  private url?: string;

  constructor(
    private readonly stack: Stack,
    private readonly evidence: Evidence,
  ) {
    this.renderer = stack.renderer;
  }

  /** Playwright's page, for steps of the user's own. */
  get page(): Page {
    if (!(this.renderer instanceof Renderer)) throw new Error("The page is at hand only to steps beside the manifest.");
    return this.renderer.page;
  }

  async open(address: URL): Promise<void> {
    await this.close();
    const url = withoutCredentials(address);
    const instead = await this.renderer.open(url, this.standIn).catch((error) => {
      throw new RunnerError(messageOf(error));
    });
    this.url = url;
    if (instead) throw this.broken("has the wrong status in a browser", "2xx", instead);
  }

  /** Waits for the condition, and otherwise fails with what the page shows instead. */
  async waitFor(condition: () => Promise<boolean>, wanted: () => { problem: string; expected: string }): Promise<void> {
    if (await eventually(this.stack.timeoutMs, condition)) return;
    const { problem, expected } = wanted();
    const text = await this.renderer.text(GLANCE_MS);
    const { errorPages, askedStandIn, uncaughtErrors, browserDied } = await this.renderer.happenings();
    if (browserDied) throw new RunnerError("The browser died during the run. It may have run out of memory.");
    const clues = [
      text === undefined
        ? "a page that does not respond"
        : harmless(text.replace(/\s+/g, " ").trim(), 400) || "an empty page",
      ...errorPages,
      ...(this.standIn && !askedStandIn ? [`the page never requested ${this.standIn.path}`] : []),
      ...uncaughtErrors.slice(0, 3).map((error) => `uncaught error: ${error}`),
    ];
    throw this.broken(`${problem} within ${this.stack.timeoutMs} ms`, expected, clues.join("\n"));
  }

  broken(problem: string, expected: string, actual: string): RuleBroken {
    return new RuleBroken({ message: `The page ${this.url} ${problem}.`, expected, actual });
  }

  async close(): Promise<void> {
    if (!this.url) return;
    const jpeg = this.stack.screenshots && (await this.renderer.screenshot(GLANCE_MS));
    if (jpeg) this.evidence.screenshot(this.url, Buffer.from(jpeg));
    this.url = undefined;
    await this.renderer.closePage();
  }
}
