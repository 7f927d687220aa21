import type { Contract } from "../../plugins";
import type { Evidence } from "../evidence";
import { type Failure, messageOf, NotChecked, RuleBroken } from "../rule";
import type { Action } from "./actions";
import { CallFailed, Refusal } from "./bridge";
import { readable } from "./difference";
import type { Plugin } from "./plugin";
import type { Sample } from "./process";
import type { Json, Loaded, Property } from "./protocol";
import { type Applying, type Replanning, type Scaffolding, Study } from "./study";

const PLANS_IN_EVIDENCE = 2;

/** What the scenes of one run share. */
export interface Stage {
  plugin: Plugin;
  loaded: Loaded;
  samples: Study;
  isScaffold: boolean;
  /** Why apply() is not called in this run. */
  whyNotApplied?: string;
  /** The contracts that a step names: a fixture, a file or a glob. */
  findContracts(name: string): Sample[];
  parseContract(yaml: string): Json;
  schemaFile(name: string): string;
  /** By their samples, so that scenarios with the same contracts share their experiments. */
  studies: Map<string, Study>;
}

/** What is wrong, or nothing. */
type Judgement = Failure | undefined | false;

/** `this.plugin` in a step. */
export class PluginScene {
  readonly kind = "plugin";
  /** The sample contracts, until a step names others. */
  study: Study;
  /** Whether an error from plan() is a fair answer to these contracts. */
  mayRefuse = false;
  /** The plans to compare with the first ones. */
  replanned?: (sample: Sample) => Promise<Replanning[]>;

  constructor(
    readonly stage: Stage,
    private readonly evidence: Evidence,
  ) {
    this.study = stage.samples;
  }

  /** Later steps of this scenario judge these contracts. */
  use(samples: Sample[]): void {
    const { studies, plugin } = this.stage;
    const key = JSON.stringify(samples);
    this.study = studies.get(key) ?? new Study(plugin, samples);
    studies.set(key, this.study);
  }

  useContract(contract: Json): void {
    this.use([{ name: "the scenario's contract", contract }]);
  }

  /** The plan for a fixture, a file or a contract of your own. Without one, for the first contract of the scenario. */
  async plan(contract?: string | Contract): Promise<Action[]> {
    if (typeof contract === "string") this.use(this.stage.findContracts(contract));
    else if (contract) this.useContract(contract as Json);
    return (await this.study.planned(this.study.samples[0] as Sample)).actions;
  }

  /** Judges each contract's plan. The judge returns what is wrong, or throws, as an assertion does. */
  eachPlan(judge: (actions: Action[], sample: Sample) => Judgement): Promise<void> {
    return this.each(async (sample) => judge((await this.study.planned(sample)).actions, sample));
  }

  applied(sample: Sample): Promise<Applying> {
    if (this.stage.isScaffold) return this.scaffolded(sample);
    this.requireConsent();
    return this.study.applied(sample);
  }

  scaffolded(sample: Sample): Promise<Scaffolding> {
    this.requireConsent();
    return this.study.scaffolded(sample);
  }

  read(property: Property): Promise<Json> {
    return this.stage.plugin.read(property).catch((error) => this.stopAt([error]));
  }

  construct(): Promise<unknown> {
    return this.stage.plugin.construct().catch((error) => this.stopAt([error]));
  }

  /** Judges every contract. It fails with the first that breaks the rule, and passes only if all could be judged. */
  async each(judge: (sample: Sample) => Promise<Judgement>): Promise<void> {
    const broken: [Sample, Failure][] = [];
    const obstacles: unknown[] = [];
    for (const sample of this.study.samples) {
      try {
        const failure = await judge(sample);
        if (failure) broken.push([sample, failure]);
      } catch (error) {
        if (this.mayRefuse && error instanceof Refusal)
          obstacles.push(
            new NotChecked(`The plugin refused ${sample.name}, as it may: ${error.raised?.message}`, true),
          );
        else if (error instanceof CallFailed || error instanceof NotChecked) obstacles.push(error);
        else broken.push([sample, error instanceof RuleBroken ? error.failure : { message: messageOf(error) }]);
      }
    }
    if (broken[0]) {
      const [{ name }, failure] = broken[0];
      const others = broken.length - 1;
      const more = others > 0 ? `\n${others} more of the ${this.study.samples.length} contracts broke this rule.` : "";
      throw new RuleBroken({ ...failure, message: `For ${name}, ${failure.message}${more}` });
    }
    if (obstacles.length > 0) this.stopAt(obstacles);
  }

  async showPlans(): Promise<void> {
    for (const sample of this.study.samples.slice(0, PLANS_IN_EVIDENCE)) {
      const planning = await this.study.planned(sample).catch(() => undefined);
      if (planning) this.evidence.text(`Plan for ${sample.name}`, readable(planning.actions));
    }
  }

  private requireConsent(): void {
    if (this.stage.whyNotApplied) throw new NotChecked(this.stage.whyNotApplied);
  }

  /** A failed call fails the first scenario that needs it. The others are skipped, so that one fault is told once. */
  private stopAt(obstacles: unknown[]): never {
    const { reported } = this.stage.plugin;
    const failedCalls = obstacles.filter((obstacle) => obstacle instanceof CallFailed);
    const untold = failedCalls.find((call) => !reported.has(call));
    for (const call of failedCalls) reported.add(call);
    if (untold || !failedCalls[0]) throw untold ?? obstacles[0];
    throw new NotChecked(
      `It needs a call that an earlier scenario failed on: ${failedCalls[0].message.split("\n")[0]}`,
    );
  }
}
