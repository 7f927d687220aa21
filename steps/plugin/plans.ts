import { defineParameterType, show, Then, When, type World } from "../../world";
import { type Action, field, nameOf, quote } from "../../world/plugin/actions";
import { foreignType, type Json } from "../../world/plugin/protocol";
import { UNTIMED } from "../../world/plugin/study";
import { type Mismatch, pathName } from "../../world/schema";
import { splitList } from "../../world/text";

type Filter = (action: Action, world: World) => boolean;

defineParameterType({
  name: "actions",
  regexp: /action that a provider plans|action|"[^"]+" action/,
  transformer(text: string): Filter {
    if (text.includes("provider plans")) return (_, { plugin }) => plugin.stage.loaded.bases.includes("InfraProvider");
    return ({ op }) => text === "action" || text === `"${op}" action`;
  },
});

function everyField(world: World, filter: Filter, path: string, expected: string, test: (value?: Json) => boolean) {
  return world.plugin.eachPlan((plan) => {
    const action = plan.find((each) => filter(each, world) && !test(field(each, path)));
    if (!action) return undefined;
    const value = field(action, path);
    const message = `${nameOf(action, plan)} has ${value === undefined ? "no" : "a wrong"} ${path}.`;
    return { message, expected, actual: quote(value) };
  });
}

/** The first place in a value where the plugin had something that JSON cannot hold. */
function findForeign(value: Json): { path: Mismatch["path"]; type: string } | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const type = foreignType(value);
  if (type) return { path: [], type };
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const found = findForeign(inner);
    if (found) return { ...found, path: [key, ...found.path] };
  }
  return undefined;
}

// A call that fails is judged by the steps that follow, which can still check the other contracts.
When("it plans each contract", UNTIMED, async function () {
  const { study } = this.plugin;
  await Promise.allSettled(study.samples.map(study.planned));
});

Then("every plan is a list of objects", async function () {
  await this.plugin.showPlans();
  // Anything else is a failed call, since no rule could be checked on it.
  await this.plugin.eachPlan(() => undefined);
});

Then("every plan is plain JSON, without NaN or Infinity", async function () {
  await this.plugin.eachPlan((plan) => {
    const action = plan.find(findForeign);
    const found = action && findForeign(action);
    return (
      found && {
        message: `${nameOf(action, plan)} is not JSON at ${pathName(found.path, "its top")}.`,
        expected: "a string, a finite number, a boolean, null, a list or a mapping",
        actual: found.type,
      }
    );
  });
});

Then("every {actions} has a non-empty string in {string}", async function (filter: Filter, path: string) {
  await everyField(this, filter, path, "a non-empty string", (value) => typeof value === "string" && value !== "");
});

Then("every {actions} has one of {string} in {string}", async function (filter: Filter, list: string, path: string) {
  const allowed: unknown[] = splitList(list);
  await everyField(this, filter, path, `one of ${list}`, (value) => allowed.includes(value));
});

Then("no two actions share an id, unless both are {string}", async function (exempt: string) {
  await this.plugin.eachPlan((plan) => {
    const firsts = new Map<unknown, Action>();
    for (const action of plan.filter(({ resource_id }) => resource_id)) {
      const first = firsts.get(action.resource_id);
      if (!first) firsts.set(action.resource_id, action);
      else if (first.op !== exempt || action.op !== exempt)
        return { message: `${nameOf(action, plan)} has the resource_id of action ${plan.indexOf(first) + 1}.` };
    }
    return undefined;
  });
});

Then("{string} lists only ids of the same plan", async function (path: string) {
  await this.plugin.eachPlan((plan) => {
    const ids = new Set(plan.map(({ resource_id }) => resource_id));
    for (const action of plan) {
      const needs = field(action, path) ?? [];
      if (!Array.isArray(needs))
        return { message: `${nameOf(action, plan)} has a wrong ${path}.`, expected: "a list", actual: quote(needs) };
      const unknown = needs.find((id) => !ids.has(id));
      if (unknown !== undefined)
        return {
          message: `${nameOf(action, plan)} depends on an id that is not in the plan.`,
          expected: `one of ${show([...ids])}`,
          actual: quote(unknown),
        };
    }
    return undefined;
  });
});
