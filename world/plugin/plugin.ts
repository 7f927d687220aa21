import { CallFailed } from "./bridge";
import { type Launch, PluginProcess, type Sample } from "./process";
import type { Json, Property } from "./protocol";
import { Scratch } from "./scratch";

/** These zones are 26 hours apart, so their dates always differ. */
const [HOME_ZONE, FAR_ZONE] = ["Etc/GMT+12", "Etc/GMT-14"];

/** Fixed, so that a verdict can be repeated. One other seed would leave a set of two in the same order half the time. */
const [HOME_SEED, FAR_SEEDS] = [1, [2, 3, 4]];

/** The plugin under test, for a whole run. Its processes all start at once, since starting is the slow part. */
export class Plugin {
  readonly home: PluginProcess;
  /** In the same surroundings as home, for contracts in another order. State that leaks shows against it. */
  readonly twin: PluginProcess;
  readonly far: PluginProcess[];
  /** The failed calls that a scenario has already failed with. */
  readonly reported = new WeakSet<CallFailed>();
  private readonly scratches = [new Scratch("work"), new Scratch("elsewhere")] as const;
  private constructed?: Promise<unknown>;

  constructor(
    readonly launch: Launch,
    /** Contracts to plan before a sample that has no others beside it. */
    readonly decoys: Sample[],
  ) {
    const [scratch, farScratch] = this.scratches;
    const home = { scratch, timeZone: HOME_ZONE, hashSeed: HOME_SEED };
    this.home = new PluginProcess(launch, home);
    this.twin = new PluginProcess(launch, home, " after other contracts");
    this.far = FAR_SEEDS.slice(0, launch.language === "python" ? undefined : 1).map(
      (hashSeed) =>
        new PluginProcess(launch, { scratch: farScratch, timeZone: FAR_ZONE, hashSeed }, " in another process"),
    );
    process.once("exit", () => this.removeScratches());
  }

  /** Makes the instance named "first", once. */
  construct(): Promise<unknown> {
    const { optionsHint } = this.launch;
    this.constructed ??= this.home.create("first").catch((error: CallFailed) => {
      throw optionsHint && error.raised ? new CallFailed(`${error.message}\n${optionsHint}`, error.raised) : error;
    });
    return this.constructed;
  }

  async read(property: Property): Promise<Json> {
    await this.construct();
    return this.home.bridge.call("read", { instance: "first", property }, `Reading ${property}`);
  }

  async close(): Promise<void> {
    await Promise.all([this.home, this.twin, ...this.far].map(({ bridge }) => bridge.close()));
    this.removeScratches();
  }

  private removeScratches(): void {
    for (const scratch of this.scratches) scratch.remove();
  }
}
