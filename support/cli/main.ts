import { Command, Option } from "commander";
import { messageOf } from "../../world/rule";
import { harmless } from "../../world/text";
import type { Options, SubjectKind } from "../config/options";
import { variable } from "../config/variables";
import { suiteVersion } from "../package";

type CheckFlags = Omit<Options, "kind" | "target" | "narrowing"> & { tags?: string[]; name?: string[]; shard?: string };

const program = new Command("stackproof")
  .description("Proves from the outside that a stack or a plugin meets its contract.")
  .version(suiteVersion)
  .showHelpAfterError("(--help lists the options)");

const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];

/** A command that runs the specification, with the flags that all such commands share. */
function checking(kind: SubjectKind, targetVariable: string): Command {
  return program
    .command(kind)
    .option("-t, --tags <expr>", 'only scenarios with these tags, as in "@core or @ui-profile"', repeatable)
    .option("-n, --name <pattern>", "only scenarios with this name, or that match this regular expression", repeatable)
    .option("--shard <i/n>", "only the i-th of n shares of the scenarios")
    .option("--timeout <ms>", "the limit for one request, wait or plugin call (default: IDP_TIMEOUT_MS or 10000)")
    .addOption(
      new Option("--format <format>", "what stdout carries (default: pretty on a terminal)").choices([
        "ndjson",
        "pretty",
      ]),
    )
    .option("--out <dir>", "write index.html, junit.xml, messages.ndjson, conformance.json, a summary and a badge")
    .action(async (target: string | undefined, { tags = [], name = [], shard, ...flags }: CheckFlags) => {
      const expressions = tags.filter((expression) => expression.trim());
      const narrowing = {
        tags: expressions.length > 1 ? `(${expressions.join(") and (")})` : expressions[0],
        names: name,
        shard,
        places: [],
      };
      await (await import("./check")).check({
        ...flags,
        kind,
        target: target || variable(targetVariable) || (flags.start ? "." : undefined),
        narrowing,
      });
    });
}

checking("stack", "IDP_STACK_PATH")
  .description("check a running stack, or start it, check it and stop it")
  .argument("[dir]", "the folder with stack.json (default: IDP_STACK_PATH)")
  .option("--start", "start the servers that stack.json names, and a mock OAuth provider")
  .option("--start-timeout <ms>", "how long they may take to listen (default: IDP_START_TIMEOUT_MS or 60000)");

checking("plugin", "FLUID_PLUGIN_PATH")
  .description("check a FLUID plugin in Python, TypeScript or JavaScript")
  .argument("[target]", "module:Class, file.py:Class, file.ts:Class, an entry point, or a folder with plugin.json")
  .option("--role <role>", "provider, custom_scaffold, validator or catalog (default: by its base class)")
  .option("--contract <file>", "a sample contract: a YAML or JSON file, a glob or a fixture's name", repeatable)
  .option("--apply", "call apply() of a provider or catalog too, which may reach real systems")
  .option("--python <exe>", "the Python to use (default: that of the active virtual environment)");

program
  .command("report")
  .description("build the living documentation from any number of runs")
  .argument("[messages...]", "the messages.ndjson of each run or shard; with none, the specification alone")
  .requiredOption("--out <dir>", "write index.html, and for one run junit.xml, conformance.json and a badge")
  .action(async (files: string[], { out }: { out: string }) => (await import("./report")).report(files, out));

program
  .command("init")
  .description("start a new stack or plugin; no file is ever overwritten")
  .argument("<dir>", "the folder for the manifest, and for a stack its Makefile and moon.yml")
  .option("--plugin [target]", "start a plugin, whose class is this TARGET")
  .action(async (dir: string, { plugin }: { plugin?: string | true }) => (await import("./init")).init(dir, plugin));

program
  .command("serve")
  .description("run a stack on ports 3000 and 8000, with a mock OAuth provider, until Ctrl-C")
  .argument("<dir>", "the folder with stack.json")
  .action(async (dir: string) => (await import("./serve")).serve(dir));

program
  .command("provider")
  .description("run the mock OAuth provider alone, on OUR_IDP_OAUTH_MOCK_PORT or 9000")
  .action(async () => (await import("./serve")).provide());

program.parseAsync().catch((error) => {
  console.error(harmless(messageOf(error)));
  process.exitCode = 1;
});
