import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { source as axeSource } from "axe-core";
import { type Browser, chromium } from "playwright-core";
import { findBrowser } from "../../world/stack/browser/find";
import { root, scratch, stackproof } from "../helpers/run";
import { BROKEN, CORRECT, check, FAILING, report } from "./runs";

const FAILING_ID = "operational:web-health-payload-semantics-are-stable";

let browser: Browser;
const reports = {};
before(async () => {
  const executablePath = findBrowser(process.env.IDP_UI_BROWSER_PATH || undefined);
  [browser, reports.correct, reports.broken, reports.specification] = await Promise.all([
    chromium.launch({ executablePath, args: ["--disable-background-networking"] }),
    check(CORRECT),
    check(BROKEN),
    report([], scratch(), { cwd: scratch() }),
  ]);
  reports.matrix = await report([reports.correct.messages, reports.broken.messages]);
});
after(() => browser.close());

/** Opens a report, and fails the test if the page complains or asks for anything but itself. */
async function open(t, name, suffix = "", options = {}) {
  const page = await browser.newPage(options);
  const url = pathToFileURL(join(reports[name].out, "index.html")).href;
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || complaints.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(url + suffix);
  return page;
}

const byId = (page, id) => page.locator(`[id="${id}"]`);
const shownTitles = (page) => page.locator(".scenario:not([hidden]) .title").allTextContents();
const openAll = (page) =>
  page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const button of document.querySelectorAll("[data-action=rows]")) button.click();
  });

test("the verdict comes first, then each failure with how to repeat it", async (t) => {
  const page = await open(t, "broken");
  assert.match(await page.locator("h1").innerText(), /Nonconformant$/);
  assert.deepEqual(await page.locator("h2").allTextContents(), [
    "2 failures",
    "Claimed, but not proved",
    "Profiles and batches",
    "Specification",
  ]);
  const card = await page.locator(".failures article").first().textContent();
  assert.match(card, /operational\.feature:\d+.*Expected.*"idp-web".*Actual.*Request\s*curl.*Rerun.*--name/s);
  assert.match(
    await page.locator(".unproved").textContent(),
    /5 scenarios of ui-profile\s+stack\.json does not declare/,
  );
  assert.deepEqual(await page.locator(".failures .diff .actual").allTextContents(), ["+given\n"]);
});

test("a failure leads to its scenario, and that to its evidence", async (t) => {
  const page = await open(t, "broken");
  await page.getByRole("link", { name: FAILING }).click();
  const scenario = byId(page, FAILING_ID);
  await scenario.locator(".exhibit summary").click();
  assert.match(await scenario.innerText(), /GET http.*\/health.*200 OK.*"status":"pass".*curl -i/s);
});

test("a JSON body is indented, and a step's many requests are folded", async (t) => {
  const page = await open(t, "broken");
  const scenario = byId(page, "http-discipline:concurrent-health-probes-all-get-a-consistent-answer");
  assert.match(await scenario.textContent(), /{\n {2}"status": "pass",\n/);
  assert.equal(await scenario.locator(".more > summary").textContent(), "46 more");
});

test("what did not run is there, with why", async (t) => {
  const page = await open(t, "correct");
  assert.equal((await shownTitles(page)).length, reports.correct.conformance().scenarios.length);
  assert.match(await byId(page, "runtime").innerText(), /Not run\. runtime was not claimed or asked for/);
});

test("search, tag and result narrow the scenarios together, and survive a reload", async (t) => {
  const page = await open(t, "broken");
  await page.getByLabel("Result").selectOption("failed");
  assert.deepEqual(await shownTitles(page), ["web health payload semantics are stable", "a step gives a diff"]);
  await page.getByLabel("Tag").selectOption("@house");
  assert.deepEqual(await shownTitles(page), ["a step gives a diff"]);
  await page.getByLabel("Search").fill("readiness");
  await page.getByRole("button", { name: "Clear the filters" }).click();
  await page.getByLabel("Search").fill("NO-SUCH-PATH bff");
  await page.reload();
  assert.deepEqual(await shownTitles(page), ["an unknown path gets 404"]);
  assert.match(await page.getByRole("status").innerText(), /^1 of \d+ scenarios$/);
  assert.equal(await page.locator(".chapter:visible").count(), 1);
});

test("a link opens its scenario on the screen, even one that the filters hide", async (t) => {
  const page = await open(t, "broken", `?result=passed#${FAILING_ID}`);
  const { y } = await byId(page, FAILING_ID).locator(".failure").boundingBox();
  assert.ok(y > 0 && y < page.viewportSize().height, `${y}`);
});

test("the keyboard reaches the search and opens a scenario", async (t) => {
  const page = await open(t, "correct");
  await page.keyboard.press("/");
  await page.keyboard.type("GET / responds");
  assert.equal(await page.getByLabel("Search").inputValue(), "GET / responds");
  const scenario = byId(page, "core:web-responds-to-get");
  await scenario.locator("summary").first().press("Enter");
  assert.ok(await scenario.getByText("the response status is 2xx").isVisible());
});

test("a command is copied as it is", async (t) => {
  const page = await open(t, "broken", "", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: "Copy" }).nth(1).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const [{ rerun }] = reports.broken.all("contract test failed");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), rerun);
});

test("the matrix has a column for each run, down to its evidence", async (t) => {
  const page = await open(t, "matrix");
  const row = page.locator(".matrix tbody", { hasText: "Operational stability" });
  assert.deepEqual(await row.locator(".score").allTextContents(), ["5/5", "4/5"]);
  await row.getByRole("button").click();
  await row.getByRole("link", { name: "Failed" }).click();
  await byId(page, `${FAILING_ID}@2`).getByText("Expected").waitFor();
  assert.ok(await byId(page, `${FAILING_ID}@1`).locator(".steps").isHidden());
});

test("a plugin has a matrix of its own, its plans as evidence, and no gap for an excused skip", async (t) => {
  const out = scratch();
  const { skipped } = await stackproof(["plugin", "plugins/examples/typescript/local-folders", "--out", out]);
  reports.mixed = await report([reports.correct.messages, join(out, "messages.ndjson")]);
  const page = await open(t, "mixed");
  assert.deepEqual(await page.locator("h2").allTextContents(), ["Stacks", "Plugins", "Specification", "Runs"]);
  assert.match(
    await page.locator(".exhibit", { hasText: "Plan for LOCAL_CONTRACT" }).first().textContent(),
    /resource_id/,
  );
  assert.ok(skipped.length > 0);
  for (const score of await page.locator(".score").allTextContents()) assert.match(score, /^(\d+)\/\1$/);
});

test("without results, the whole specification is there with its tables and schemas", async (t) => {
  const page = await open(t, "specification");
  const features = readdirSync(join(root, "features"), { recursive: true }).filter((name) => name.endsWith(".feature"));
  assert.deepEqual(readdirSync(reports.specification.out), ["index.html"]);
  assert.equal(await page.locator(".chapter").count(), features.length);
  assert.equal(await page.locator(".chapter .label", { hasText: "Own rules" }).count(), 0);
  assert.match(await byId(page, FAILING_ID).locator("table").textContent(), /serviceId\s*idp-web/);
  await page.getByRole("link", { name: "summary.schema.json" }).first().click();
  const field = page.getByRole("row", { name: "components[].latencyMs" });
  assert.match(await field.innerText(), /number, at least 0/);
});

for (const name of ["broken", "matrix"])
  test(`hostile text stays text, and every link leads somewhere: ${name}`, async (t) => {
    const page = await open(t, name);
    await openAll(page);
    const text = await page.locator("main").textContent();
    assert.ok(text.includes('</script></pre><img src=x onerror="document.title=1">'));
    assert.match(text, /House <i>rules<\/i>.*What we add to the contract\..*Evidence is kept/s);
    assert.match(text, /not an exchange.*<svg onload.*x… \[cut: \d+ more characters\]/s);
    assert.deepEqual(await page.locator("img").evaluateAll((all) => all.map(({ alt }) => alt)), ["Screenshot of dot"]);
    assert.equal(await page.locator("script, i, [onerror], [onload]").count(), 1);
    const astray = (links) =>
      links.map((link) => link.getAttribute("href")).filter((href) => !document.getElementById(href.slice(1)));
    assert.deepEqual(await page.locator("a").evaluateAll(astray), []);
  });

test("the page's policy stops a script that is not its own", async () => {
  const page = await browser.newPage();
  await page.setContent(
    reports.correct.read("index.html").replace("<main>", "<script>window.ran = true</script><main>"),
  );
  assert.equal(await page.evaluate(() => window.ran), undefined);
  assert.match(await page.getByRole("status").innerText(), /\d+ scenarios/);
});

for (const [name, colorScheme] of [
  ["broken", "light"],
  ["broken", "dark"],
  ["matrix", "light"],
])
  test(`axe finds nothing wrong: ${name}, ${colorScheme}`, async (t) => {
    // These two features have every kind of result and evidence, and axe is slow.
    // It skips what is not drawn, so the window holds the whole page.
    const page = await open(t, name, "?q=@house", { colorScheme, viewport: { width: 1280, height: 20_000 } });
    await byId(page, FAILING_ID).evaluate((scenario) => {
      scenario.hidden = scenario.closest(".chapter").hidden = false;
    });
    await openAll(page);
    await page.evaluate(axeSource);
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
    assert.deepEqual(
      violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary]),
      [],
    );
  });

for (const name of ["broken", "matrix"])
  test(`nothing is wider than a phone: ${name}`, async (t) => {
    const page = await open(t, name, "", { viewport: { width: 360, height: 700 } });
    await openAll(page);
    const overflowing = (all) =>
      all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || box.tagName);
    assert.deepEqual(await page.locator("html, .body, .failure").evaluateAll(overflowing), []);
  });

test("the theme follows the system until the reader turns it, and paper is light with every scenario open", async (t) => {
  const page = await open(t, "correct", "", { colorScheme: "dark" });
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  const step = byId(page, FAILING_ID).locator(".step").first();
  assert.deepEqual([await isDark(), await step.isVisible()], [true, false]);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await isDark(), await step.isVisible()], [false, true]);
  await page.emulateMedia({ media: "screen" });
  await page.getByRole("button", { name: "Light / dark" }).click();
  assert.equal(await isDark(), false);
});
