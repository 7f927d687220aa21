import { Bridge, type Command } from "./bridge";
import { type Json, type JsonObject, type Loaded, type Source, tagged } from "./protocol";
import type { Scratch } from "./scratch";

/** How to run a plugin, in whichever language. */
export interface Launch {
  language: "python" | "node";
  command: Command;
  source: Source;
  searchPath: string[];
  /** The constructor's arguments. */
  options: JsonObject;
  /** What to add when the constructor fails. */
  optionsHint?: string;
  timeoutMs: number;
}

/** What a plan must not depend on. */
export interface Surroundings {
  scratch: Scratch;
  timeZone: string;
  hashSeed: number;
}

/** A contract, with the name that failures call it by. */
export interface Sample {
  name: string;
  contract: Json;
}

/** One process that has the plugin loaded. Its instances and kept plans go by names that the caller picks. */
export class PluginProcess {
  readonly bridge: Bridge;
  readonly loaded: Promise<Loaded>;

  constructor(
    private readonly launch: Launch,
    readonly surroundings: Surroundings,
    /** How failures tell this process from the first. */
    private readonly where = "",
  ) {
    const { command, source, searchPath, timeoutMs } = launch;
    const { scratch, timeZone, hashSeed } = surroundings;
    const env = { ...command.env, PWD: scratch.working, TZ: timeZone, PYTHONHASHSEED: String(hashSeed) };
    this.bridge = new Bridge({ ...command, env }, timeoutMs);
    this.loaded = this.bridge.call("load", { source, searchPath, folder: scratch.working }, `Loading${where}`);
    this.loaded.catch(() => undefined);
  }

  /** An output root in init_kwargs is replaced too, since it may be one of the user's folders. */
  create(instance: string, outputRoot?: string): Promise<null> {
    const { language, options } = this.launch;
    const key = language === "python" ? "output_root" : "outputRoot";
    const root = outputRoot ?? (key in options ? this.surroundings.scratch.working : undefined);
    const request = { instance, options: root ? { ...options, [key]: tagged("path", root) } : options };
    const title = `The constructor${outputRoot ? `, given ${key},` : ""}${this.where}`;
    return this.bridge.call("create", request, title);
  }

  plan(instance: string, { name, contract }: Sample, keep?: string): Promise<Json> {
    return this.bridge.call("plan", { instance, contract, keep }, `plan() for ${name}${this.where}`);
  }
}
