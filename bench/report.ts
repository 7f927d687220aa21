// Times the report of a real run of 2,500 scenarios: building it, opening it, and searching it.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { variable } from "../support/config/variables";
import { scratch } from "../test/helpers/run";
import { startStack } from "../test/stack/server";
import { findBrowser } from "../world/stack/browser/find";
import { medians, node, peakMemory, STACKPROOF } from "./measure";

const FEATURES = 50;
const SCENARIOS_EACH = 50;

function feature(number: number): string {
  const scenarios = Array.from(
    { length: SCENARIOS_EACH },
    (_, probe) => `
  Scenario: probe ${probe} of area ${number} gets a healthy answer
    When I request "/health" from the BFF
    Then the response status is 200
    And the response body matches "health.schema.json"
    And the response body has:
      | status    | pass    |
      | serviceId | idp-bff |`,
  );
  return `@area-${number} @bff\nFeature: Area ${number}\n${scenarios.join("\n")}\n`;
}

async function recordRun(out: string): Promise<void> {
  const features = Array.from({ length: FEATURES }, (_, number) => [`features/${number}.feature`, feature(number)]);
  const folder = scratch({ "stack.json": { capabilities: {} }, ...Object.fromEntries(features) });
  const { env, close } = await startStack();
  await node([STACKPROOF, "stack", folder, "--out", out], env).finally(close);
}

async function main(): Promise<void> {
  const out = scratch();
  await recordRun(out);
  const [messages, html] = [join(out, "messages.ndjson"), join(out, "index.html")];
  const build = [STACKPROOF, "report", messages, "--out", out];
  const [built] = await medians(() => node(build));

  const executablePath = findBrowser(variable("IDP_UI_BROWSER_PATH"));
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  const page = await browser.newPage();
  const drawn = () => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const [, opened, searched] = await medians(
    () => page.goto("about:blank"),
    () => page.goto(pathToFileURL(html).href).then(drawn),
    () => page.fill("[name=q]", "probe 49").then(drawn),
  );
  const painted = await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
  await browser.close();

  const megabytes = (file: string) => `${(statSync(file).size / 1e6).toFixed(1)} MB`;
  console.log(`| A report of ${FEATURES * SCENARIOS_EACH} scenarios | Measured |\n|---|---|`);
  console.log(`| Build (goal: under 3000 ms) | ${built} ms, ${await peakMemory(build)} MB |`);
  console.log(`| Messages, page | ${megabytes(messages)}, ${megabytes(html)} |`);
  console.log(`| Verdict on the screen | ${Math.round(painted ?? Number.NaN)} ms |`);
  console.log(`| Whole page loaded | ${opened} ms |\n| First search | ${searched} ms |`);
}

void main();
