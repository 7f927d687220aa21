// For authors' own features: what their plugin in particular should plan.
import { type DataTable, show, Then } from "../../world";
import { type Action, contentOf, field, pathOf, quote } from "../../world/plugin/actions";
import { Refusal } from "../../world/plugin/bridge";
import { readable } from "../../world/plugin/difference";
import { harmless } from "../../world/text";

/** A cell is text, so a value that is no string is compared as JSON. */
function hasFields(action: Action, table: DataTable): boolean {
  return Object.entries(table.rowsHash()).every(([path, expected]) => {
    const value = field(action, path);
    return (typeof value === "string" ? value : JSON.stringify(value)) === expected;
  });
}

Then("the plan has an action with:", async function (table: DataTable) {
  const paths = Object.keys(table.rowsHash());
  await this.plugin.eachPlan((plan) => {
    if (plan.some((action) => hasFields(action, table))) return undefined;
    const seen = plan.map((action) => quote(Object.fromEntries(paths.map((path) => [path, field(action, path)]))));
    const actual = seen.slice(0, 10).join("\n") || "an empty plan";
    return { message: "no action has these fields.", expected: show(table.rowsHash()), actual };
  });
});

Then("the plan has no action with:", async function (table: DataTable) {
  await this.plugin.eachPlan((plan) => {
    const action = plan.find((each) => hasFields(each, table));
    return action && { message: "an action has these fields.", expected: "none", actual: readable(action) };
  });
});

Then("the planned file {string} contains {string}", async function (path: string, text: string) {
  await this.plugin.eachPlan((plan) => {
    const file = plan.find((action) => pathOf(action) === path);
    if (!file) return { message: "no such file is planned.", expected: show(path), actual: show(plan.map(pathOf)) };
    const content = String(contentOf(file) ?? "");
    if (content.includes(text)) return undefined;
    return { message: `${path} lacks the text.`, expected: show(text), actual: harmless(content, 1000) };
  });
});

Then("planning is refused with {string}", async function (text: string) {
  await this.plugin.each(async (sample) => {
    const expected = `an error that says ${show(text)}`;
    try {
      await this.plugin.study.planned(sample);
      return { message: "plan() accepted the contract.", expected, actual: "a plan" };
    } catch (error) {
      if (!(error instanceof Refusal && error.raised)) throw error;
      const { message, traceback } = error.raised;
      return !message.includes(text) && { message: "plan() raised another error.", expected, actual: traceback };
    }
  });
});
