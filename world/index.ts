// What "stackproof/steps" exports: all that a step of any author needs.
import { defineStep } from "@cucumber/cucumber";
import type { World } from "./world";

export { After, Before, DataTable, defineParameterType } from "@cucumber/cucumber";
export { type Action, contentOf, field } from "./plugin/actions";
export { type Failure, NotChecked, RuleBroken, show } from "./rule";
export { keepSecret } from "./secrets";
export type { Reply } from "./stack/reply";
export { World } from "./world";

interface DefineStep {
  <Args extends unknown[]>(pattern: string | RegExp, code: (this: World, ...args: Args) => unknown): void;
  <Args extends unknown[]>(
    pattern: string | RegExp,
    options: { timeout?: number },
    code: (this: World, ...args: Args) => unknown,
  ): void;
}

export const Given = defineStep as DefineStep;
export const When = Given;
export const Then = Given;
