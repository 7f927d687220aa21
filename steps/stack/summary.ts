import { type DataTable, type Reply, show, Then } from "../../world";
import { member } from "../../world/stack/reply";
import { type Instant, parseTimestamp, secondsBetween, TIMESTAMP } from "../../world/timestamp";

function wrong(summary: Reply, field: string, expected: string, actual = show(summary.field(field))): Error {
  return summary.broken(`has a wrong ${field}`, { expected, actual });
}

/** One field of every component. */
function column(summary: Reply, field: string): unknown[] {
  const components = summary.field("components");
  if (!Array.isArray(components)) throw wrong(summary, "components", "an array");
  return components.map((component) => member(component, field));
}

function instant(summary: Reply, field: string): Instant {
  const parsed = parseTimestamp(summary.field(field));
  if (!parsed) throw wrong(summary, field, TIMESTAMP);
  return parsed;
}

/** Each component's age in seconds when the summary was generated. */
function ages(summary: Reply): number[] {
  const generated = instant(summary, "generatedAt");
  return column(summary, "observedAt").map((_, index) =>
    secondsBetween(instant(summary, `components.${index}.observedAt`), generated),
  );
}

Then("no two components have the same id", function () {
  const seen = new Set<unknown>();
  for (const [index, id] of column(this.stack.response, "id").entries()) {
    if (seen.has(id))
      throw wrong(this.stack.response, `components.${index}.id`, "a unique id", `a duplicate of ${show(id)}`);
    seen.add(id);
  }
});

Then("the metrics count the components:", function (table: DataTable) {
  const summary = this.stack.response;
  for (const [metric, counted] of Object.entries(table.rowsHash())) {
    const count = column(summary, "status").filter((status) => counted === "all" || status === counted).length;
    if (summary.field(`metrics.${metric}`) !== count)
      throw wrong(summary, `metrics.${metric}`, `${count}, the count of ${counted} components`);
  }
});

Then("the summary's status is {string} if any component is, and else {string}", function (bad: string, good: string) {
  const summary = this.stack.response;
  const [expected, why] = column(summary, "status").includes(bad) ? [bad, "a"] : [good, "no"];
  if (summary.field("status") !== expected)
    throw wrong(summary, "status", `${show(expected)}, since ${why} component is ${bad}`);
});

Then("generatedAt is a timestamp within {int} seconds of now", function (seconds: number) {
  const now = new Date();
  const off = secondsBetween(instant(this.stack.response, "generatedAt"), {
    seconds: now.getTime() / 1000,
    fraction: 0,
  });
  if (Math.abs(off) > seconds)
    throw wrong(this.stack.response, "generatedAt", `within ${seconds} s of ${now.toISOString()}`);
});

Then("every observedAt is a timestamp at most {int} seconds after generatedAt", function (seconds: number) {
  const summary = this.stack.response;
  const index = ages(summary).findIndex((age) => age < -seconds);
  if (index >= 0)
    throw wrong(
      summary,
      `components.${index}.observedAt`,
      `at most ${seconds} s after ${summary.field("generatedAt")}`,
    );
});

Then("freshness.maxAgeSeconds is the age of the oldest observation, rounded down and at least 0", function () {
  const summary = this.stack.response;
  const oldest = Math.floor(ages(summary).reduce((a, b) => Math.max(a, b), 0));
  if (summary.field("freshness.maxAgeSeconds") !== oldest) {
    throw wrong(
      summary,
      "freshness.maxAgeSeconds",
      `${oldest}, the whole seconds from the oldest observedAt to generatedAt`,
    );
  }
});
