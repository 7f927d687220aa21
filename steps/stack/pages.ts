import { setTimeout as sleep } from "node:timers/promises";
import { type DataTable, Given, type Reply, show, Then, When } from "../../world";
import type { Sighting } from "../../world/stack/read-page";
import { member } from "../../world/stack/reply";
import type { StackScene } from "../../world/stack/scene";
import { SUMMARY_PATH } from "../../world/stack/tab";
import { within } from "../../world/wait";

const BROWSER_ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8";
const LABEL_REFRESH_MS = 500;

function missed(text: string, sighting: Sighting = "absent"): string {
  return sighting === "absent" ? show(text) : `${show(text)} (it is there, but ${sighting})`;
}

async function reportedLabels(stack: StackScene): Promise<string[]> {
  const summary = await stack.request("bff", SUMMARY_PATH);
  summary.requireOk();
  const components = summary.field("components");
  const labels = [components].flat().map((component) => member(component, "label"));
  const usable = labels.filter((label): label is string => typeof label === "string" && label.trim() !== "");
  if (usable.length > 0) return usable;
  throw summary.broken("names no component for the page to show", {
    expected: "components with labels",
    actual: show(components),
  });
}

function requestPage(stack: StackScene, path: string): Promise<Reply> {
  return stack.request("web", path, { headers: { accept: BROWSER_ACCEPT } });
}

When("I request the page {string}", async function (path: string) {
  await requestPage(this.stack, path);
});

When("I open {string} in a browser", async function (path: string) {
  // The plain request comes first: it leaves evidence, and keeps the browser from following a redirect.
  const shell = await requestPage(this.stack, path);
  shell.requireOk();
  await this.stack.tab.open(shell.request.url);
});

Then("the page shows:", async function (table: DataTable) {
  const { tab } = this.stack;
  const texts = table.raw().flat();
  // A text that has been seen is not looked for again, so that the page stays scrolled to one that has not.
  const missing = new Map<string, Sighting | undefined>(texts.map((text) => [text, undefined]));
  await tab.waitFor(
    async () => {
      const wanted = [...missing.keys()];
      const sightings = await tab.look({ texts: wanted });
      for (const [index, text] of wanted.entries()) {
        if (sightings[index] === "shown") missing.delete(text);
        else missing.set(text, sightings[index]);
      }
      return missing.size === 0;
    },
    () => ({
      problem: `did not show ${Array.from(missing, ([text, sighting]) => missed(text, sighting)).join(" or ")}`,
      expected: texts.map(show).join(", "),
    }),
  );
});

Then(
  "the page shows a label from the BFF's summary, or {string} if the stack has no status capability",
  async function (fallback: string) {
    const { tab, capabilities } = this.stack;
    const labels = new Set(capabilities.status.enabled ? await reportedLabels(this.stack) : [fallback]);
    let refreshed = performance.now();
    await tab.waitFor(
      async () => {
        // Components come and go, and the page may have been told of a later one.
        if (capabilities.status.enabled && performance.now() - refreshed > LABEL_REFRESH_MS) {
          for (const label of await reportedLabels(this.stack)) labels.add(label);
          refreshed = performance.now();
        }
        return (await tab.look({ texts: [...labels] })).includes("shown");
      },
      () => ({ problem: "did not show the label of a live component", expected: [...labels].map(show).join(" or ") }),
    );
  },
);

Given("the page's summary request gets these components:", function (table: DataTable) {
  const now = new Date().toISOString();
  const components = table.hashes().map(({ label = "", status }, index) => {
    return { id: `component-${index + 1}`, label, kind: "service", status, latencyMs: 12, observedAt: now };
  });
  const degraded = components.filter(({ status }) => status === "degraded").length;
  const json = {
    generatedAt: now,
    status: degraded > 0 ? "degraded" : "ok",
    metrics: {
      totalComponents: components.length,
      healthyComponents: components.length - degraded,
      degradedComponents: degraded,
    },
    freshness: { maxAgeSeconds: 0 },
    components,
  };
  this.stack.tab.summary = { answer: (route) => route.fulfill({ json }), labels: components.map(({ label }) => label) };
});

Given("the page's summary request gets the status {int}", function (status: number) {
  this.stack.tab.summary = {
    answer: (route) => route.fulfill({ status, json: { error: "The summary is unavailable." } }),
    labels: [],
  };
});

Given("the page's summary request loses its connection", function () {
  this.stack.tab.summary = { answer: (route) => route.abort("connectionreset"), labels: [] };
});

Then("the page has no element with the id {string}", async function (id: string) {
  const { tab } = this.stack;
  if ((await tab.page.locator(`id=${id}`).count()) > 0)
    throw tab.broken("turned text into markup", `no element #${id}`, "there is one");
});

Then("the row or card of {string} shows the word {string}", async function (label: string, word: string) {
  const { tab } = this.stack;
  const row = { label, neighbours: tab.summary?.labels.filter((other) => other !== label) ?? [] };
  await tab.waitFor(
    async () => (await tab.look({ texts: [word], row })).includes("shown"),
    () => ({
      problem: `did not show ${show(word)} beside ${show(label)}`,
      expected: `${show(word)} in its row or card`,
    }),
  );
});

Then("the page shows an element with the role {string}", async function (role: string) {
  const { tab } = this.stack;
  await tab.waitFor(
    async () => (await tab.look({ roles: [role] })).includes("shown"),
    () => ({ problem: `did not show an element with the role ${show(role)}`, expected: `a visible ${role} with text` }),
  );
});

Then("the page has thrown no uncaught error {int} ms after that answer", async function (ms: number) {
  const { tab } = this.stack;
  await tab.waitFor(
    () => tab.summary?.asked === true || tab.errors.length > 0,
    () => ({ problem: "did not request its summary", expected: `a request for ${SUMMARY_PATH}` }),
  );
  // The page's own timer, too: on a busy machine it may not yet have got to the answer when ours is up.
  const pageTimer = tab.page.evaluate((delay) => new Promise((resolve) => setTimeout(resolve, delay)), ms);
  await within(ms + this.stack.shared.timeoutMs, Promise.allSettled([sleep(ms), pageTimer]));
  if (tab.errors.length > 0) throw tab.broken("threw an uncaught error", "none", tab.errors.join("\n"));
});
