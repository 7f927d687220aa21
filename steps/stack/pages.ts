import { setTimeout as sleep } from "node:timers/promises";
import { type DataTable, Given, type Reply, show, Then, When } from "../../world";
import type { Sighting } from "../../world/stack/browser/read-page";
import { member } from "../../world/stack/reply";
import type { StackScene } from "../../world/stack/scene";

const SUMMARY_PATH = "/api/portal/summary";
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
      const sightings = await tab.renderer.look({ texts: wanted });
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
        return (await tab.renderer.look({ texts: [...labels] })).includes("shown");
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
  this.stack.tab.standIn = { path: SUMMARY_PATH, status: 200, json, labels: components.map(({ label }) => label) };
});

Given("the page's summary request gets the status {int}", function (status: number) {
  this.stack.tab.standIn = { path: SUMMARY_PATH, status, json: { error: "The summary is unavailable." } };
});

Given("the page's summary request loses its connection", function () {
  this.stack.tab.standIn = { path: SUMMARY_PATH };
});

Then("the page has no element with the id {string}", async function (id: string) {
  const { tab } = this.stack;
  if (await tab.renderer.hasElement(id))
    throw tab.broken("turned text into markup", `no element #${id}`, "there is one");
});

Then("the row or card of {string} shows the word {string}", async function (label: string, word: string) {
  const { tab } = this.stack;
  const row = { label, neighbours: tab.standIn?.labels?.filter((other) => other !== label) ?? [] };
  await tab.waitFor(
    async () => (await tab.renderer.look({ texts: [word], row })).includes("shown"),
    () => ({
      problem: `did not show ${show(word)} beside ${show(label)}`,
      expected: `${show(word)} in its row or card`,
    }),
  );
});

Then("the page shows an element with the role {string}", async function (role: string) {
  const { tab } = this.stack;
  await tab.waitFor(
    async () => (await tab.renderer.look({ roles: [role] })).includes("shown"),
    () => ({ problem: `did not show an element with the role ${show(role)}`, expected: `a visible ${role} with text` }),
  );
});

Then("the page has thrown no uncaught error {int} ms after that answer", async function (ms: number) {
  const { tab } = this.stack;
  await tab.waitFor(
    () =>
      tab.renderer.happenings().then(({ askedStandIn, uncaughtErrors }) => askedStandIn || uncaughtErrors.length > 0),
    () => ({ problem: "did not request its summary", expected: `a request for ${SUMMARY_PATH}` }),
  );
  // The page's own timer, too: on a busy machine it may not yet have got to the answer when ours is up.
  await Promise.all([sleep(ms), tab.renderer.pause(ms)]);
  const { uncaughtErrors } = await tab.renderer.happenings();
  if (uncaughtErrors.length > 0) throw tab.broken("threw an uncaught error", "none", uncaughtErrors.join("\n"));
});
