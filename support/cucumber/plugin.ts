import { PassThrough } from "node:stream";
import { parseArgs } from "node:util";
import { type IFilterablePickle, loadConfiguration, type Plugin } from "@cucumber/cucumber/api";
import { messageOf } from "../../world/rule";
import { createSieve, namePattern, type Sieve } from "../config/narrowing";
import type { Narrowing } from "../config/options";
import { consoleOutput } from "./console";
import { Run } from "./run";

/** Cucumber doesn't tell a plugin its flags, so they are read again, by Cucumber's own reader. */
async function narrowingOfCucumber(): Promise<Narrowing> {
  const provided = process.argv.slice(2);
  const { values } = parseArgs({
    args: provided,
    strict: false,
    options: { config: { type: "string", short: "c" }, profile: { type: "string", short: "p", multiple: true } },
  }) as { values: { config?: string; profile?: string[] } };
  const quietly = { stderr: new PassThrough() };
  const merged = await loadConfiguration({ file: values.config, profiles: values.profile, provided }, quietly);
  const typed = await loadConfiguration({ file: false, provided }, quietly);
  const { tags, name, shard } = merged.useConfiguration;
  // Cucumber reads even a whole name as a pattern.
  name.forEach(namePattern);
  return { tags, names: name, shard: shard || undefined, places: typed.useConfiguration.paths };
}

/** Cucumber would meet the same bad flag next, and die with a stack trace. */
async function refuse(run: Run, error: unknown): Promise<never> {
  run.listeners.push(consoleOutput(run, process.stdout));
  run.end(messageOf(error));
  await new Promise((flushed) => process.stdout.write("", flushed));
  process.exit();
}

const plugin: Plugin = {
  type: "plugin",
  async coordinator({ on, transform }) {
    const run = Run.current;
    run.guardProcess();
    let sieve: Sieve;
    try {
      sieve = createSieve(run.options.narrowing ?? (await narrowingOfCucumber()));
    } catch (error) {
      return refuse(run, error);
    }
    on("message", (envelope) => run.receive(envelope));
    // Cucumber's own filter knows neither the claims nor the reported names, so its result is replaced, not narrowed.
    transform("pickles:filter", async () =>
      (await run.plan(sieve)).map(
        ({ pickle, document }) =>
          ({ pickle, gherkinDocument: document, location: pickle.location }) as IFilterablePickle,
      ),
    );
    return () => run.close();
  },
};

export default plugin;
