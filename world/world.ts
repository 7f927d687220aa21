import { World as CucumberWorld, type IWorldOptions } from "@cucumber/cucumber";
import { Evidence } from "./evidence";
import type { PluginScene } from "./plugin/scene";
import { mask } from "./secrets";
import type { StackScene } from "./stack/scene";

/** One scenario's own view of the subject. */
export type Scene = StackScene | PluginScene;

/** `this` in every step, ours and yours. */
export class World extends CucumberWorld {
  readonly evidence: Evidence;
  scene?: Scene;

  constructor(options: IWorldOptions) {
    const attach = (data: unknown, ...rest: unknown[]) =>
      Reflect.apply(options.attach, undefined, [typeof data === "string" ? mask(data) : data, ...rest]);
    super({ ...options, attach, log: (text) => options.log(mask(text)) });
    this.evidence = new Evidence(options.attach);
  }

  get stack(): StackScene {
    if (this.scene?.kind !== "stack") throw new Error("This step needs a stack, and this run checks none.");
    return this.scene;
  }

  get plugin(): PluginScene {
    if (this.scene?.kind !== "plugin") throw new Error("This step needs a plugin, and this run checks none.");
    return this.scene;
  }
}
