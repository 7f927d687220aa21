import { isDeepStrictEqual } from "node:util";
import { Then, When } from "../../world";
import { diffValues } from "../../world/plugin/difference";
import { listChanges } from "../../world/plugin/scratch";
import { UNTIMED } from "../../world/plugin/study";

When("it plans each a second time", function () {
  this.plugin.replanned = this.plugin.study.again;
});

When("a fresh instance plans each", function () {
  this.plugin.replanned = this.plugin.study.onFreshInstance;
});

When("it starts afresh and plans them in another order", function () {
  this.plugin.replanned = this.plugin.study.inReverseOrder;
});

When("it plans each in a process with another hash seed, working folder and date", function () {
  this.plugin.replanned = this.plugin.study.elsewhere;
});

Then("the plans are the same", UNTIMED, async function () {
  const { study, replanned } = this.plugin;
  if (!replanned) throw new Error("This step needs one before it that plans the contracts again.");
  await this.plugin.each(async (sample) => {
    const { actions } = await study.planned(sample);
    const other = (await replanned(sample)).find(({ plan }) => !isDeepStrictEqual(plan, actions));
    return other && { message: `the plan is different ${other.how}.`, diff: diffValues(actions, other.plan) };
  });
});

Then("no plan has changed since it was returned", async function () {
  const { study } = this.plugin;
  await this.plugin.each(async (sample) => {
    const [{ actions }, { plan }] = [await study.planned(sample), await study.recalled(sample)];
    const message = "a later call of plan() changed the plan that had been returned. Return new objects each time.";
    return !isDeepStrictEqual(plan, actions) && { message, diff: diffValues(actions, plan) };
  });
});

Then("every contract is as it was", async function () {
  await this.plugin.each(async (sample) => {
    const { contractBefore, contractNow } = await this.plugin.study.recalled(sample);
    const message = "plan() changed the contract that it was given.";
    return (
      !isDeepStrictEqual(contractBefore, contractNow) && { message, diff: diffValues(contractBefore, contractNow) }
    );
  });
});

Then("planning has left the scratch folder as it was", async function () {
  const { study, stage } = this.plugin;
  await this.plugin.each(async (sample) => {
    const { changes } = await study.planned(sample);
    const actual = listChanges(changes, stage.plugin.home.surroundings.scratch.working);
    return changes.length > 0 && { message: "plan() changed its working folder.", expected: "no change", actual };
  });
});
