import { type DataTable, NotChecked, Then, When } from "../../world";
import { type Action, field, quote } from "../../world/plugin/actions";
import { diffValues } from "../../world/plugin/difference";
import { foreignType, type Json } from "../../world/plugin/protocol";
import { countsOf, recordsOf } from "../../world/plugin/results";
import { UNTIMED } from "../../world/plugin/study";
import type { Failure } from "../../world/rule";
import { mismatches, sideBySide } from "../../world/schema";

// A call that fails is judged by the steps that follow, which can still check the other contracts.
When("it applies each plan", UNTIMED, async function () {
  await Promise.allSettled(this.plugin.study.samples.map((sample) => this.plugin.applied(sample)));
});

Then("every result matches {string}", async function (schema: string) {
  const file = this.plugin.stage.schemaFile(schema);
  await this.plugin.each(async (sample) => {
    const { result } = await this.plugin.applied(sample);
    const message = "apply() did not return an execution result.";
    if (foreignType(result)) return { message, expected: "an ExecutionResult", actual: quote(result) };
    const found = mismatches(file, result);
    return found.length > 0 && { message, ...sideBySide(found, "the result") };
  });
});

function judgeRecords(actions: Action[], records: Json[]): Failure | undefined {
  const idsOf = (list: Json[]) => list.map((each) => field(each, "resource_id") ?? null).sort();
  const [planned, recorded] = [idsOf(actions), idsOf(records)];
  const message = "the records in results are not one for each action.";
  // A record need not say which action it is for.
  if (records.length > 0 && !recorded.includes(null) && String(planned) !== String(recorded))
    return { message, diff: diffValues(planned, recorded) };
  if (records.length === 0 || records.length === actions.length) return undefined;
  return { message, expected: `${actions.length} records`, actual: String(records.length) };
}

function judgeCounts(actions: Action[], result: Json): Failure | undefined {
  const { applied, failed } = countsOf(result);
  const passedOver = Math.max(
    actions.filter(({ op }) => op === "skip").length,
    recordsOf(result, "skipped", "unchanged").length,
  );
  // A finding that fails the contract was still reported, and so may be counted as applied too.
  const twice = Math.min(failed, actions.filter(({ op }) => op === "emit_finding").length);
  if (applied + failed >= actions.length - passedOver && applied + failed - twice <= actions.length) return undefined;
  return {
    message: "the counts that apply() reports do not add up to the plan.",
    expected: `applied + failed = ${actions.length}${passedOver > 0 ? `, less up to ${passedOver} skipped` : ""}`,
    actual: `applied = ${applied}, failed = ${failed}`,
  };
}

Then("every result accounts for each action once", async function () {
  await this.plugin.each(async (sample) => {
    const { actions, result } = await this.plugin.applied(sample);
    return judgeRecords(actions, recordsOf(result)) ?? judgeCounts(actions, result);
  });
});

Then('"failed" counts the findings by their severity:', async function (table: DataTable) {
  const treatments = table.rowsHash();
  await this.plugin.each(async (sample) => {
    const { actions, result } = await this.plugin.applied(sample);
    const findings = actions.filter(({ op }) => op === "emit_finding");
    const treated = findings.map((finding) => treatments[String(field(finding, "params.severity"))]);
    if (treated.includes(undefined)) throw new NotChecked(`A finding for ${sample.name} has no known severity.`);
    const expected = treated.filter((treatment) => treatment === "counted").length;
    const { failed } = countsOf(result);
    const message = "apply() miscounts the findings that fail the contract.";
    return failed !== expected && { message, expected: `failed = ${expected}`, actual: `failed = ${failed}` };
  });
});
