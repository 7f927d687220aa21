import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { NotChecked } from "../rule";
import { type Action, pathOf, quote } from "./actions";
import { CallFailed } from "./bridge";
import { readable } from "./difference";
import { whyUnsafe } from "./paths";
import type { Plugin } from "./plugin";
import type { PluginProcess, Sample } from "./process";
import { type Calls, foreignType, isObject, type Json } from "./protocol";
import { type Change, changesBetween, isWithin, type Snapshot } from "./scratch";

const FEW_SAMPLES = 10;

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
    // A clock that is read in UTC and to the second shows in no time zone, and only once a second has passed.
    if (sample === this.samples[0] && mentionsNow(await first)) await sleep(1000);
    const secondCall = home.plan("first", sample);
    await Promise.allSettled([first, secondCall]);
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
    async (samples) => {
      const { twin, decoys } = this.plugin;
      await ready(twin);
      if (this.samples.length === 1) await Promise.all(decoys.map((decoy) => settled(twin.plan("first", decoy))));
      return samples.toReversed();
    },
  );

  readonly elsewhere = this.allAtOnce(
    (sample): Promise<Replanning[]> => {
      const { far } = this.plugin;
      // A process that only adds a hash seed has shown what it can after a few samples.
      const isEarly = this.samples.slice(0, FEW_SAMPLES).includes(sample);
      const replan = async (other: PluginProcess) => ({
        plan: await other.plan("first", sample),
        how: `in another process, with another working folder and ${this.contrast(other)}`,
      });
      return Promise.all((isEarly ? far : far.slice(0, 1)).map(replan));
    },
    async (samples) => {
      await Promise.all(this.plugin.far.map(ready));
      return samples;
    },
  );

  readonly applied = this.oneByOne(async (sample): Promise<Applying> => {
    await this.planned(sample);
    await this.plugin.home.create("applied");
    const actions = actionsOf(await this.plugin.home.plan("applied", sample, "applied"), sample);
    return { actions, result: await apply(this.plugin.home, `apply() for ${sample.name}`) };
  });

  /** A scaffold is applied twice, to an empty output root that is not its working folder. */
  readonly scaffolded = this.oneByOne(async (sample, lane): Promise<Scaffolding> => {
    const { scratch } = lane.surroundings;
    if (unsafePathOf((await this.planned(sample)).actions))
      throw new NotChecked(`The plan for ${sample.name} has an unsafe path, so it was not applied.`);
    const given = scratch.newFolder("output");
    try {
      const [, declared, plan] = await Promise.all([
        lane.create("applied", given),
        lane.bridge.call("read", { instance: "applied", property: "output_root" }, "Reading output_root"),
        lane.plan("applied", sample, "applied"),
      ]);
      const root = outputRootOf(declared, given, scratch.working);
      const actions = actionsOf(plan, sample);
      const unsafe = unsafePathOf(actions);
      if (unsafe)
        throw new CallFailed(`Given an output root, plan() for ${sample.name} has the unsafe path ${quote(unsafe)}.`);
      const before = scratch.snapshot();
      const result = await apply(lane, `apply() for ${sample.name}`);
      const after = scratch.snapshot();
      const second = apply(lane, `A second apply() for ${sample.name}`).then((result) => ({
        result,
        changes: changesBetween(after, scratch.snapshot()),
      }));
      await settled(second);
      const files = new Map([...after].filter(([path, { kind }]) => kind !== "folder" && isWithin(root, path)));
      return { actions, result, root, files, changes: changesBetween(before, after), second };
    } finally {
      scratch.discard(given);
    }
  }, "shared");

  private keyOf({ name }: Sample): string {
    return `${this.number} ${name}`;
  }

  private contrast({ surroundings: far }: PluginProcess): string {
    const home = this.plugin.home.surroundings;
    const seeds = ` and PYTHONHASHSEED=${far.hashSeed} against ${home.hashSeed}`;
    return `TZ=${far.timeZone} against ${home.timeZone}${this.plugin.launch.language === "python" ? seeds : ""}`;
  }

  /** For an experiment that looks at the scratch folder between calls. */
  private oneByOne<T>(
    experiment: (sample: Sample, lane: PluginProcess) => Promise<T>,
    work: "at home" | "shared" = "at home",
  ): Observation<T> {
    return once(async () => {
      const { home, far } = this.plugin;
      // Two processes, each with a scratch folder of its own, write many samples' files sooner than one.
      const lanes = work === "shared" && this.samples.length > FEW_SAMPLES ? [home, ...far.slice(0, 1)] : [home];
      const seen = new Map<Sample, Promise<T>>();
      const runShare = async (lane: PluginProcess, share: number) => {
        for (const sample of this.samples.filter((_, index) => index % lanes.length === share)) {
          const observation = experiment(sample, lane);
          seen.set(sample, observation);
          await settled(observation);
        }
      };
      await Promise.all(lanes.map(runShare));
      return seen;
    });
  }

  /** For an experiment that follows the first plans, and whose calls can all be sent ahead. */
  private allAtOnce<T>(experiment: Observation<T>, setUp = async (samples: Sample[]) => samples): Observation<T> {
    const observe = once(async () => {
      // A contract that has hung the plugin once is not given to it again.
      const plannings = await Promise.allSettled(this.samples.map(this.planned));
      const sound = this.samples.filter((_, index) => plannings[index]?.status === "fulfilled");
      const seen = new Map((await setUp(sound)).map((sample) => [sample, experiment(sample)]));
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

/** Whether a plan seems to hold the present UTC time, as a clock shows it or in seconds since 1970. */
function mentionsNow(plan: Json): boolean {
  const text = readable(plan);
  return [Date.now() - 2000, Date.now()].some((moment) => {
    const [hour, minute] = new Date(moment).toISOString().slice(11).split(":");
    return new RegExp(`${hour}[:-]?${minute}[:-]?\\d\\d|${String(moment).slice(0, 8)}\\d\\d`).test(text);
  });
}

function apply({ bridge }: PluginProcess, title: string): Promise<Json> {
  return bridge.call("apply", { instance: "applied", kept: "applied" }, title);
}

async function ready(other: PluginProcess): Promise<void> {
  await other.loaded;
  await other.create("first");
}

/** A scaffold may pick a folder inside the one that it is given. Any other could be the user's, so it is not applied. */
function outputRootOf(declared: Json, given: string, working: string): string {
  const root = typeof declared === "string" ? resolve(working, declared) : given;
  if (isWithin(given, root)) return root;
  const taken = root === working ? "the working folder" : root;
  throw new CallFailed(`The constructor ignores the output root that it is given, and takes ${taken} instead.`);
}

function unsafePathOf(actions: Action[]): string | undefined {
  return actions.map(pathOf).find((path) => path && whyUnsafe(path));
}

function actionsOf(plan: Json, { name }: Sample): Action[] {
  if (!Array.isArray(plan)) throw new CallFailed(`plan() for ${name} returned ${quote(plan)}, not a list.`);
  const index = plan.findIndex((action) => !isObject(action) || foreignType(action));
  if (index === -1) return plan as Action[];
  throw new CallFailed(`In the plan for ${name}, action ${index + 1} is ${quote(plan[index])}, not a JSON object.`);
}
