// Loads a TypeScript or JavaScript plugin, calls it and serialises what it returns. It judges nothing.
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { BasePlugin, CatalogAdapter, CustomScaffold, InfraProvider, Validator } from "../../../plugins";
import { importUserCode } from "../../../support/user-code";
import { asLine, type Calls, CHANNEL, decode, isObject, type Json, type Raised, type Reply, tagged } from "../protocol";

interface Plugin {
  plan(contract: unknown): unknown;
  apply(actions: unknown[]): unknown;
  capabilities(): unknown;
  getPluginInfo(): unknown;
  [property: string]: unknown;
}

type Request<Op extends keyof Calls> = Calls[Op]["request"];

/** The target names no class. */
class TargetError extends Error {}

const BASES = { BasePlugin, InfraProvider, CustomScaffold, Validator, CatalogAdapter };

let PluginClass: new (options: unknown) => Plugin;
const instances: Record<string, Plugin> = {};
const keptPlans: Record<string, { plan: unknown; contractBefore: Json; contract: unknown }> = {};

/** A copy in plain JSON, with a marker in place of whatever JSON cannot hold. */
function encode(value: unknown, parents: unknown[] = []): Json {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : tagged("foreign", String(value));
  if (value === undefined) return tagged("foreign", "undefined");
  if (parents.includes(value)) return tagged("foreign", "a circular reference");
  const inner = (member: unknown) => encode(member, [...parents, value]);
  if (Array.isArray(value)) return Array.from(value, inner);
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value)))
    return tagged("foreign", `a value of type ${value.constructor?.name || value}`);
  // An optional field that is undefined is an absent one.
  const fields = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(fields.map(([key, member]) => [key, inner(member)]));
}

/** Results and metadata may be instances of a class. */
const fieldsOf = (value: unknown) => encode(isObject(value) ? { ...value } : value);

const isClass = (value: unknown): value is typeof PluginClass => typeof value === "function" && "prototype" in value;

const ops = {
  async load({ source, folder }: Request<"load">) {
    process.chdir(folder);
    const { file, attribute = "default" } = source as { file: string; attribute?: string };
    const loaded = await importUserCode(file);
    // What a CommonJS module exports, import() gives as its default export.
    const exported = { ...loaded, ...(isObject(loaded.default) && loaded.default) };
    const fallback = [loaded, exported.default].find((each) => isClass(each) && each.name === attribute);
    const found = exported[attribute] ?? fallback;
    if (!isClass(found)) {
      const classes = Object.keys(exported).filter((name) => isClass(exported[name]));
      throw new TargetError(`Name one of its exported classes after a colon. It has: ${classes.join(", ") || "none"}.`);
    }
    PluginClass = found;
    const bases = Object.entries(BASES).flatMap(([name, base]) => (found.prototype instanceof base ? name : []));
    return { className: found.name, bases, runtime: `Node.js ${process.versions.node}` };
  },

  create({ instance, options }: Request<"create">) {
    instances[instance] = new PluginClass(options);
    return null;
  },

  async read({ instance, property }: Request<"read">) {
    const plugin = instances[instance] as Plugin;
    if (property === "capabilities") return { mapping: fieldsOf(await plugin.capabilities()) };
    if (property === "get_plugin_info") return fieldsOf(await plugin.getPluginInfo());
    if (property === "logger") return plugin.logger ? tagged("foreign", "a logger") : null;
    return encode(plugin[property === "output_root" ? "outputRoot" : property] ?? null);
  },

  async plan({ instance, contract, keep }: Request<"plan">) {
    const contractBefore = keep ? encode(contract) : null;
    const plan = await instances[instance]?.plan(contract);
    if (keep) keptPlans[keep] = { plan, contractBefore, contract };
    return encode(plan);
  },

  recall({ kept }: Request<"recall">) {
    const { plan, contractBefore, contract } = keptPlans[kept] ?? {};
    return { plan: encode(plan), contractBefore, contractNow: encode(contract) };
  },

  async apply({ instance, kept }: Request<"apply">) {
    const actions = keptPlans[kept]?.plan as unknown[];
    return fieldsOf(await instances[instance]?.apply([...actions]));
  },
};

function describe(thrown: unknown): Raised {
  if (!(thrown instanceof Error)) return { types: [typeof thrown], message: String(thrown), traceback: String(thrown) };
  const types: string[] = [];
  for (let kind = Object.getPrototypeOf(thrown); kind; kind = Object.getPrototypeOf(kind))
    types.push(kind.constructor.name);
  const isPlumbing = (line: string) =>
    line.includes(__filename) ||
    /^ +at .*(node:|node_modules.(ts-node|typescript|tsconfig-paths)|user-code)/.test(line);
  const lines = stripVTControlCharacters(thrown.stack ?? String(thrown)).split("\n");
  return { types, message: thrown.message, traceback: lines.filter((line) => !isPlumbing(line)).join("\n") };
}

async function answer(line: string): Promise<Reply> {
  try {
    const { op, ...request } = decode<{ op: keyof Calls }>(line);
    return { value: await ops[op](request as never) };
  } catch (error) {
    return { error: describe(error) };
  }
}

async function main(): Promise<void> {
  process.setSourceMapsEnabled(true);
  process.on("exit", () => console.error(describe(new Error("The process was ended here")).traceback));
  const channel = new Socket({ fd: CHANNEL });
  for await (const line of createInterface(channel)) {
    const reply = asLine(await answer(line));
    await new Promise((written) => channel.write(reply, written));
  }
  // Timers that the plugin left running must not keep the process alive.
  process.exit();
}

void main();
