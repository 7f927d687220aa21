import type { Evidence, Skip } from "../../world/evidence";
import type { CallFailed } from "../../world/plugin/bridge";
import { Plugin } from "../../world/plugin/plugin";
import type { Launch, Sample } from "../../world/plugin/process";
import type { Loaded } from "../../world/plugin/protocol";
import { ROLE_NAMES, ROLES, type Role } from "../../world/plugin/roles";
import { PluginScene, type Stage } from "../../world/plugin/scene";
import { Study } from "../../world/plugin/study";
import { shellWord } from "../../world/text";
import { FIXTURES, findStepContracts, parseContract, readSamples } from "../config/contracts";
import { type Options, timeoutOf } from "../config/options";
import {
  constructorOptions,
  type PluginManifest,
  readPluginManifest,
  relativePathHint,
  roleOf,
} from "../config/plugin-manifest";
import { resolveTarget } from "../config/plugin-target";
import { schemaFile } from "../config/schemas";
import { listVariable } from "../config/variables";
import { repeatCommand } from "./command";
import type { Claims, Identity, Subject } from "./subject";

export async function openPlugin(options: Options): Promise<Subject> {
  const manifest = readPluginManifest(options);
  const claimedRole = roleOf(options, manifest);
  const launch: Launch = {
    ...resolveTarget(manifest.plugin_class, manifest.folder, options.python),
    options: constructorOptions(manifest),
    optionsHint: relativePathHint(manifest),
    timeoutMs: timeoutOf(options),
  };
  const plugin = new Plugin(launch, FIXTURES);
  try {
    // The contracts are read while the plugin's processes start.
    const samples = samplesOf(options, manifest);
    const loaded = await plugin.home.loaded.catch((error: CallFailed) => {
      throw new Error(`The plugin ${manifest.plugin_class} cannot be loaded.\n${whyNotLoaded(error, launch)}`);
    });
    const role = claimedRole ?? (await evidentRole(plugin, loaded));
    return new PluginSubject(options, manifest, role, plugin, loaded, samples);
  } catch (error) {
    await plugin.close();
    throw error;
  }
}

/** The base class decides. A class that has none of the four, yet says it has one's role, is held to its word. */
async function evidentRole(plugin: Plugin, { bases }: Loaded): Promise<Role | undefined> {
  const inherited = ROLE_NAMES.find((name) => bases.includes(ROLES[name].base));
  const role = inherited ?? (await plugin.read("role").catch(() => undefined));
  return ROLE_NAMES.find((name) => name === role);
}

class PluginSubject implements Subject {
  readonly identity: Identity;
  readonly claims: Claims;
  readonly placeholders = {};
  readonly command: string;
  private readonly stage: Stage;

  constructor(
    options: Options,
    manifest: PluginManifest,
    private readonly role: Role | undefined,
    plugin: Plugin,
    loaded: Loaded,
    samples: Sample[],
  ) {
    // A claimed role is no proof that apply() is harmless: the class must have it.
    const isHarmless = role && ROLES[role].alwaysApplied && loaded.bases.includes(ROLES[role].base);
    const isApplied = isHarmless || options.apply || manifest.skip_apply === false;
    this.stage = {
      plugin,
      loaded,
      samples: new Study(plugin, samples),
      studies: new Map(),
      isScaffold: role === "custom_scaffold" || loaded.bases.includes(ROLES.custom_scaffold.base),
      whyNotApplied: isApplied
        ? undefined
        : 'apply() may reach real systems, so it runs only with --apply, or "skip_apply": false in plugin.json.',
      findContracts: (name) => findStepContracts(name, manifest.folder),
      parseContract: (yaml) => parseContract(yaml, "the scenario's contract"),
      schemaFile: (name) => schemaFile(options, name),
    };
    this.identity = {
      kind: "plugin",
      name: loaded.className,
      path: options.target,
      facts: {
        Class: manifest.plugin_class,
        Role: role ?? "none of the four",
        Runtime: loaded.runtime,
        "Sample contracts": samples.length > 3 ? String(samples.length) : samples.map(({ name }) => name).join(", "),
      },
    };
    this.claims = {
      profiles: ["plugin", ...(role ? [ROLES[role].profile] : [])],
      batches: listVariable("IDP_CONTRACT_BATCHES") ?? manifest.capabilityBatches ?? [],
      overridden: false,
      contractVersion: manifest.contractVersion,
      knownFailures: manifest.knownFailures ?? {},
      skips: manifest.skip ?? {},
    };
    this.command = repeatCommand(options, ["IDP_CONTRACT_BATCHES"], argumentsOf(options));
  }

  unmet(tag: string): Skip | undefined {
    const { whyNotApplied, isScaffold } = this.stage;
    if (tag === "@needs-apply" && whyNotApplied) return { reason: whyNotApplied, excused: true };
    if (tag === "@needs-scaffold" && !isScaffold) return { reason: "It is a rule for scaffolds.", excused: true };
    const role = ROLE_NAMES.find((name) => tag === `@${ROLES[name].profile}`);
    if (!role || role === this.role) return undefined;
    return { reason: `The plugin's role is ${this.identity.facts.Role}. To hold it to this one, give --role ${role}.` };
  }

  /** Opening has loaded the plugin, since its class decides what is claimed. What remains is to see the rest start. */
  async prepare(): Promise<void> {
    const { twin, far } = this.stage.plugin;
    // Whatever they write while importing must not be blamed on a plan.
    await Promise.allSettled([twin, ...far].map(({ loaded }) => loaded));
  }

  enter(evidence: Evidence): PluginScene {
    return new PluginScene(this.stage, evidence);
  }

  close(): Promise<void> {
    return this.stage.plugin.close();
  }
}

function samplesOf({ contract }: Options, { sample_contracts, folder }: PluginManifest): Sample[] {
  if (contract) return readSamples(contract, process.cwd());
  return sample_contracts ? readSamples(sample_contracts, folder) : FIXTURES;
}

function whyNotLoaded({ raised, message }: CallFailed, { command }: Launch): string {
  if (!raised) return message;
  if (raised.types.includes("TargetError")) return raised.message;
  if (!raised.types.includes("ModuleNotFoundError")) return raised.traceback;
  const advice = raised.message.includes("'fluid_sdk'")
    ? `Install the SDK: ${shellWord(command.file)} -m pip install data-product-forge-sdk`
    : `The Python in use is ${command.file}.`;
  return `${raised.traceback}\n${advice}\nFor another Python, activate its virtual environment or give --python.`;
}

function argumentsOf({ target = "", role, contract = [], apply, python }: Options): string[] {
  return [
    target,
    ...(role ? ["--role", role] : []),
    ...contract.flatMap((file) => ["--contract", file]),
    ...(apply ? ["--apply"] : []),
    ...(python ? ["--python", python] : []),
  ];
}
