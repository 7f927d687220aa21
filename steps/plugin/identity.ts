import { type DataTable, RuleBroken, show, Then } from "../../world";
import { field, quote } from "../../world/plugin/actions";
import { isObject } from "../../world/plugin/protocol";
import { splitList } from "../../world/text";

function broken(message: string, expected: string, actual: unknown): RuleBroken {
  return new RuleBroken({ message, expected, actual: quote(actual ?? undefined) });
}

Then("the class extends {word}", function (base: string) {
  const { className, bases } = this.plugin.stage.loaded;
  if (bases.includes(base)) return;
  throw new RuleBroken({
    message: `${className} does not extend the SDK's ${base}.`,
    expected: `a subclass of ${base}`,
    actual: bases.length > 0 ? `a subclass of ${bases.join(" and ")}` : "a class with no base from the SDK",
  });
});

Then("it can be constructed", async function () {
  await this.plugin.construct();
});

Then("it has a logger", async function () {
  if ((await this.plugin.read("logger")) !== null) return;
  throw new RuleBroken({ message: "The instance has no logger. Does its constructor call that of its base class?" });
});

Then("its name matches {string} from start to end", async function (pattern: string) {
  const name = await this.plugin.read("name");
  if (typeof name === "string" && new RegExp(`^(?:${pattern})$`).test(name)) return;
  throw broken("The plugin's name is not an identifier.", `a string that matches ${pattern}`, name);
});

Then("its name is none of {string}", async function (reserved: string) {
  const name = await this.plugin.read("name");
  if (!splitList(reserved).some((word) => word === name)) return;
  throw broken("The plugin's name is reserved. Give the class one of its own.", `none of ${reserved}`, name);
});

Then("it declares a role", async function () {
  const role = await this.plugin.read("role");
  if (typeof role !== "string" || !role) throw broken("The plugin declares no role.", "a non-empty string", role);
});

Then("its role is {string}", async function (expected: string) {
  const role = await this.plugin.read("role");
  if (role !== expected) throw broken("The plugin declares another role.", show(expected), role);
});

Then("its capabilities are booleans in one of these forms:", async function (table: DataTable) {
  const capabilities = await this.plugin.read("capabilities");
  const forms = Object.entries(table.rowsHash());
  const describe = ([form, names]: [string, string]) => `a ${form} of booleans with ${names}`;
  const form = forms.find(([name]) => isObject(field(capabilities, name)));
  if (!form) throw broken("capabilities() has no known form.", forms.map(describe).join(", or\n"), capabilities);
  const flags = field(capabilities, form[0]) as Record<string, unknown>;
  const wrong = [...splitList(form[1]), ...Object.keys(flags)].find((name) => typeof flags[name] !== "boolean");
  if (wrong !== undefined) throw broken(`capabilities() has no boolean in ${show(wrong)}.`, describe(form), flags);
});

Then("its plugin info has its name", async function () {
  const name = await this.plugin.read("name");
  const info = await this.plugin.read("get_plugin_info");
  const given = field(info, "name");
  if (given === undefined) throw broken("The plugin info has no name.", "metadata with a name attribute", info);
  if (quote(given) !== quote(name))
    throw broken("The plugin info has another name than the class.", quote(name), given);
});
