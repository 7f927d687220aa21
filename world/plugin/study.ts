import { resolve } from "node:path";
import { NotChecked } from "../rule";
import { type Action, pathOf, quote } from "./actions";
import { CallFailed } from "./bridge";
import { whyUnsafe } from "./paths";
import type { Plugin } from "./plugin";
import type { PluginProcess, Sample } from "./process";
import { type Calls, foreignType, isObject, type Json } from "./protocol";
import { type Change, changesBetween, isWithin, type Snapshot } from "./scratch";

/** A process that only adds a hash seed plans this many samples. */
const SAMPLES_PER_EXTRA_SEED = 10;

/** For steps that run an experiment. Each call has its own deadline, and there may be thousands. */
export const UNTIMED = { timeout: -1 };

export interface Planning {
  actions: Action[];
  /** What planning did to the scratch folder. */
  changes: Change[];
  secondCall: Promise<Json>;
}

export interface Replanning {
  plan: Json;
  /** In words, such as "on a fresh instance". */
  how: string;
}

export interface Applying {
  actions: Action[];
  result: Json;
}

export interface Scaffolding extends Applying {
  root: string;
  /** What the output root holds afterwards, but for its folders. */
  files: Snapshot;
  /** What apply did to the scratch folder, of which the output root is a part. */
  changes: Change[];
  second: Promise<{ result: Json; changes: Change[] }>;
}

/** What was seen for each sample, or the failure of a call that it needed. */
type Observation<T> = (sample: Sample) => Promise<T>;

/** Keeps a failure for whoever asks later. */
const settled = (promise: Promise<unknown>) => promise.catch(() => undefined);

/** What a plugin does with some contracts. Each experiment runs once, however many scenarios judge it. */
export class Study {
  private static count = 0;
  private readonly number = ++Study.count;

  constructor(
    private readonly plugin: Plugin,
    readonly samples: Sample[],
  ) {}

  readonly planned = this.oneByOne(async (sample): Promise<Planning> => {
    const { home } = this.plugin;
    await this.plugin.construct();
    const before = home.surroundings.scratch.snapshot();
    const first = home.plan("first", sample, this.keyOf(sample));
    const secondCall = home.plan("first", sample);
    await Promise.all([settled(first), settled(secondCall)]);
    const changes = changesBetween(before, home.surroundings.scratch.snapshot());
    return { actions: actionsOf(await first, sample), secondCall, changes };
  });

  readonly again: Observation<Replanning[]> = async (sample) => [
    { plan: await (await this.planned(sample)).secondCall, how: "on a second call" },
  ];

  /** The first plan and its contract, as they are once all the samples have been planned. */
  readonly recalled: Observation<Calls["recall"]["value"]> = this.allAtOnce((sample) =>
    this.plugin.home.bridge.call("recall", { kept: this.keyOf(sample) }, `Reading the plan for ${sample.name} again`),
  );

  readonly onFreshInstance = this.allAtOnce(async (sample): Promise<Replanning[]> => {
    const { home } = this.plugin;
    const [, plan] = await Promise.all([home.create("fresh"), home.plan("fresh", sample)]);
    return [{ plan, how: "on a fresh instance" }];
  });

  readonly inReverseOrder = this.allAtOnce(
    async (sample): Promise<Replanning[]> => {
      const how = this.samples.length > 1 ? "when the contracts come in reverse order" : "after other contracts";
      return [{ plan: await this.plugin.twin.plan("first", sample), how }];
    },
    async () => {
      const { twin, decoys } = this.plugin;
      await ready(twin);
      if (this.samples.length === 1) await Promise.all(decoys.map((decoy) => settled(twin.plan("first", decoy))));
      return this.samples.toReversed();
    },
  );

  readonly elsewhere = this.allAtOnce(
    (sample): Promise<Replanning[]> => {
      const { far } = this.plugin;
      const isEarly = this.samples.slice(0, SAMPLES_PER_EXTRA_SEED).includes(sample);
      const replan = async (other: PluginProcess) => ({
        plan: await other.plan("first", sample),
        how: `in another process, with another working folder and ${this.contrast(other)}`,
      });
      return Promise.all((isEarly ? far : far.slice(0, 1)).map(replan));
    },
    async () => {
      await Promise.all(this.plugin.far.map(ready));
      return this.samples;
    },
  );

  readonly applied = this.oneByOne(async (sample): Promise<Applying> => {
    await this.planned(sample);
    await this.plugin.home.create("applied");
    const actions = actionsOf(await this.plugin.home.plan("applied", sample, "applied"), sample);
    return { actions, result: await this.apply(`apply() for ${sample.name}`) };
  });

  /** A scaffold is applied twice, to an empty output root that is not its working folder. */
  readonly scaffolded = this.oneByOne(async (sample): Promise<Scaffolding> => {
    const { home } = this.plugin;
    const { scratch } = home.surroundings;
    await this.planned(sample);
    const given = scratch.newFolder("output");
    try {
      const root = await this.createScaffold(given);
      const actions = actionsOf(await home.plan("applied", sample, "applied"), sample);
      if (actions.some((action) => whyUnsafe(pathOf(action) ?? "")))
        throw new NotChecked(`The plan for ${sample.name} has an unsafe path, so it was not applied.`);
      const before = scratch.snapshot();
      const result = await this.apply(`apply() for ${sample.name}`);
      const after = scratch.snapshot();
      const second = this.apply(`A second apply() for ${sample.name}`).then((result) => ({
        result,
        changes: changesBetween(after, scratch.snapshot()),
      }));
      await settled(second);
      const files = new Map([...after].filter(([path, { kind }]) => kind !== "folder" && isWithin(root, path)));
      return { actions, result, root, files, changes: changesBetween(before, after), second };
    } finally {
      scratch.remove(given);
    }
  });

  private async createScaffold(given: string): Promise<string> {
    const { home } = this.plugin;
    const [, kept] = await Promise.all([
      home.create("applied", given),
      home.bridge.call("read", { instance: "applied", property: "output_root" }, "Reading output_root"),
    ]);
    const root = typeof kept === "string" ? resolve(home.surroundings.scratch.working, kept) : given;
    if (isWithin(given, root)) return root;
    const taken = root === home.surroundings.scratch.working ? "the working folder" : root;
    throw new CallFailed(`The constructor ignores the output root that it is given, and takes ${taken} instead.`);
  }

  private apply(title: string): Promise<Json> {
    return this.plugin.home.bridge.call("apply", { instance: "applied", kept: "applied" }, title);
  }

  private keyOf({ name }: Sample): string {
    return `${this.number} ${name}`;
  }

  private contrast({ surroundings: far }: PluginProcess): string {
    const home = this.plugin.home.surroundings;
    const seeds = ` and PYTHONHASHSEED=${far.hashSeed} against ${home.hashSeed}`;
    return `TZ=${far.timeZone} against ${home.timeZone}${this.plugin.launch.language === "python" ? seeds : ""}`;
  }

  /** For an experiment that looks at the scratch folder between calls. */
  private oneByOne<T>(experiment: Observation<T>): Observation<T> {
    return once(async () => {
      const seen = new Map<Sample, Promise<T>>();
      for (const sample of this.samples) {
        const observation = experiment(sample);
        seen.set(sample, observation);
        await settled(observation);
      }
      return seen;
    });
  }

  /** For an experiment that follows the first plans, and whose calls can all be sent ahead. */
  private allAtOnce<T>(experiment: Observation<T>, setUp = async () => this.samples): Observation<T> {
    const observe = once(async () => {
      const seen = new Map((await setUp()).map((sample) => [sample, experiment(sample)]));
      await Promise.allSettled(seen.values());
      return seen;
    });
    return (sample) => this.planned(sample).then(() => observe(sample));
  }
}

function once<T>(run: () => Promise<Map<Sample, Promise<T>>>): Observation<T> {
  let seen: ReturnType<typeof run> | undefined;
  return async (sample) => {
    seen ??= run();
    return (await seen).get(sample) as Promise<T>;
  };
}

async function ready(other: PluginProcess): Promise<void> {
  await other.loaded;
  await other.create("first");
}

function actionsOf(plan: Json, { name }: Sample): Action[] {
  if (!Array.isArray(plan)) throw new CallFailed(`plan() for ${name} returned ${quote(plan)}, not a list.`);
  const index = plan.findIndex((action) => !isObject(action) || foreignType(action));
  if (index === -1) return plan as Action[];
  throw new CallFailed(`In the plan for ${name}, action ${index + 1} is ${quote(plan[index])}, not a JSON object.`);
}
