import { type DataTable, type Reply, show, Then, type World } from "../../world";
import { mismatches, sideBySide } from "../../world/schema";
import { member } from "../../world/stack/reply";
import { splitList } from "../../world/text";

function each({ stack }: World): Reply[] {
  return stack.responses.length > 1 ? stack.responses : [stack.response];
}

Then("the response status is {int}", function (status: number) {
  if (this.stack.response.status !== status) throw this.stack.response.wrongStatus(String(status));
});

Then("the response status is 2xx", function () {
  this.stack.response.requireOk();
});

Then("the response status is {int}, or {int} if a GET gets that too", async function (usual: number, shared: number) {
  const { response, client } = this.stack;
  if (response.status === usual) return;
  const { status } = await client.request("GET", response.request.url);
  if (response.status !== shared || status !== shared)
    throw response.wrongStatus(String(status === shared ? shared : usual));
});

Then("the response media type is {string}", function (expected: string) {
  const { response } = this.stack;
  if (response.mediaType === expected) return;
  const actual = response.headers("content-type").join(" and ") || "no Content-Type header";
  throw response.broken("has the wrong media type", { expected, actual });
});

Then("the/every response body matches {string}", function (schema: string) {
  for (const response of each(this)) {
    const found = mismatches(this.stack.shared.schemaFile(schema), response.json);
    if (found.length > 0) throw response.broken(`does not match ${schema}`, sideBySide(found, "the body"));
  }
});

Then("the response body has:", function (table: DataTable) {
  const { response } = this.stack;
  const found = (field: string) => (response.field(field) === undefined ? "missing" : show(response.field(field)));
  const wrong = Object.entries(table.rowsHash())
    .filter(([field, value]) => response.field(field) !== value)
    .map(([field, value]) => ({ path: field.split("."), expected: show(value), actual: found(field) }));
  if (wrong.length > 0) throw response.broken("has the wrong values", sideBySide(wrong, "the body"));
});

Then("the health status is none of {string}", function (list: string) {
  const status = this.stack.response.field("status");
  if (!splitList(list).includes(String(status).toLowerCase())) return;
  throw this.stack.response.broken("says that the server is down", {
    expected: `a status other than ${list}`,
    actual: show(status),
  });
});

Then("the/every response has one of these health statuses, with its code:", function (table: DataTable) {
  const codes = table.rowsHash();
  for (const response of each(this)) {
    const status = response.field("status");
    const code = typeof status === "string" && member(codes, status);
    if (!code) {
      const expected = `status is one of ${Object.keys(codes).map(show).join(", ")}`;
      throw response.broken("has an unknown health status", { expected, actual: `status is ${show(status)}` });
    }
    if (response.status !== Number(code)) {
      const [expected, actual] = [code, response.status].map((http) => `HTTP ${http} with status ${show(status)}`);
      throw response.broken("has a status code that disagrees with its body", { expected, actual });
    }
  }
});

Then("the/each health status is not {string} while a check says {string}", function (overall: string, ofCheck: string) {
  // Only /health prescribes the form of a check; elsewhere it may be one entry, or a bare status.
  const says = (check: unknown) => [check].flat().some((entry) => (member(entry, "status") ?? entry) === ofCheck);
  for (const response of each(this)) {
    const [name] = Object.entries(response.field("checks") ?? {}).find(([, check]) => says(check)) ?? [];
    if (name === undefined || response.field("status") !== overall) continue;
    throw response.broken("contradicts itself", {
      expected: `a status other than ${show(overall)}`,
      actual: `status is ${show(overall)}, while the check ${show(name)} says ${show(ofCheck)}`,
    });
  }
});
