import { createHash } from "node:crypto";
import { relative, resolve } from "node:path";
import { NotChecked, Then, type World } from "../../world";
import { type Action, contentOf, field, nameOf, pathOf, quote } from "../../world/plugin/actions";
import { diffBytes } from "../../world/plugin/difference";
import { fileIdentity, whyUnsafe } from "../../world/plugin/paths";
import type { Sample } from "../../world/plugin/process";
import type { Json } from "../../world/plugin/protocol";
import { countsOf, recordsOf } from "../../world/plugin/results";
import { isWithin, listChanges } from "../../world/plugin/scratch";
import type { Failure } from "../../world/rule";

const filesOf = (plan: Action[]) => plan.filter(({ op }) => op === "write_file");

/** Judges each action that writes a file. What the judge returns continues the action's name. */
function eachFile(world: World, judge: (file: Action) => Failure | undefined): Promise<void> {
  return world.plugin.eachPlan((plan) => {
    for (const file of filesOf(plan)) {
      const failure = judge(file);
      if (failure) return { ...failure, message: `${nameOf(file, plan)} ${failure.message}` };
    }
    return undefined;
  });
}

function reportedFailure(call: string, result: Json): Failure | undefined {
  const { failed } = countsOf(result);
  const [record] = recordsOf(result, "failed");
  if (failed === 0 && !record) return undefined;
  const actual = [`failed = ${failed}`, ...(record ? [quote(record)] : [])].join("\n");
  return { message: `${call} reports a failure.`, expected: "failed = 0", actual };
}

function plannedBytes(actions: Action[], root: string, { name }: Sample): Map<string, Buffer> {
  const planned = new Map<string, Buffer>();
  for (const file of filesOf(actions)) {
    const [path, content] = [pathOf(file), contentOf(file)];
    if (!path || !content || planned.has(resolve(root, path)))
      throw new NotChecked(`The plan for ${name} does not say clearly which bytes go in which file.`);
    planned.set(resolve(root, path), content);
  }
  return planned;
}

Then('every file has strict base64 in "params.content_b64"', async function () {
  await eachFile(this, (file) => {
    if (contentOf(file)) return undefined;
    const actual = quote(field(file, "params.content_b64"));
    return { message: "has no strict base64 in params.content_b64.", expected: "padded base64 on one line", actual };
  });
});

Then('"params.sha256" and "params.size_bytes" are right where they are given', async function () {
  await eachFile(this, (file) => {
    const content = contentOf(file);
    if (!content) throw new NotChecked("A file has no content that can be read.");
    const truths = { sha256: createHash("sha256").update(content).digest("hex"), size_bytes: content.length };
    for (const [name, truth] of Object.entries(truths)) {
      const given = field(file, `params.${name}`) ?? truth;
      if (given !== truth) return { message: `has a wrong ${name}.`, expected: quote(truth), actual: quote(given) };
    }
    return undefined;
  });
});

Then('every path is relative and has no ".." segment', async function () {
  await this.plugin.eachPlan((plan) => {
    for (const action of plan) {
      const why = whyUnsafe(pathOf(action) ?? "");
      if (!why) continue;
      const message = `${nameOf(action, plan)} has a path that ${why}.`;
      return { message, expected: "a relative path inside the output root", actual: quote(pathOf(action)) };
    }
    return undefined;
  });
});

Then("no two paths name the same file", async function () {
  await this.plugin.eachPlan((plan) => {
    const taken = new Map<string, string>();
    for (const path of filesOf(plan).flatMap((file) => pathOf(file) ?? [])) {
      const earlier = taken.get(fileIdentity(path));
      if (earlier !== undefined) return { message: `the paths ${quote(earlier)} and ${quote(path)} name one file.` };
      taken.set(fileIdentity(path), path);
    }
    return undefined;
  });
});

Then("apply reports no failure", async function () {
  await this.plugin.each(async (sample) => reportedFailure("apply()", (await this.plugin.scaffolded(sample)).result));
});

Then("the output root holds exactly the planned files, with the planned bytes", async function () {
  await this.plugin.each(async (sample) => {
    const { actions, root, files } = await this.plugin.scaffolded(sample);
    const planned = plannedBytes(actions, root, sample);
    const missing = [...planned.keys()].filter((path) => !files.has(path)).map((path) => `-${relative(root, path)}`);
    const extra = [...files.keys()].filter((path) => !planned.has(path)).map((path) => `+${relative(root, path)}`);
    if (missing.length + extra.length > 0) {
      const message = "the output root lacks planned files (-), or holds others (+).";
      return { message, diff: [...missing.slice(0, 20), ...extra.slice(0, 20)].join("\n") };
    }
    for (const [path, bytes] of planned) {
      const { kind, content } = files.get(path) ?? {};
      const name = quote(relative(root, path));
      if (!content) return { message: `${name} is a ${kind}, not a file.` };
      if (!content.equals(bytes))
        return { message: `${name} does not hold the planned bytes.`, diff: diffBytes(bytes, content) };
    }
    return undefined;
  });
});

Then("nothing has changed outside the output root", async function () {
  await this.plugin.each(async (sample) => {
    const { root, changes } = await this.plugin.scaffolded(sample);
    const outside = changes.filter(({ path }) => !isWithin(root, path) && !isWithin(path, root));
    if (outside.length === 0) return undefined;
    const message = "apply() wrote outside the output root, which is not its working folder.";
    return { message, expected: "no change", actual: listChanges(outside, root) };
  });
});

Then("a second apply reports no failure and changes nothing", async function () {
  await this.plugin.each(async (sample) => {
    const { root, second } = await this.plugin.scaffolded(sample);
    const { result, changes } = await second;
    if (changes.length === 0) return reportedFailure("a second apply()", result);
    const { before, after } = changes.find(({ verb }) => verb === "changed") ?? {};
    return {
      message: "a second apply() of the same plan changed files.",
      expected: "no change",
      actual: listChanges(changes, root),
      diff: before?.content && after?.content && diffBytes(before.content, after.content),
    };
  });
});
