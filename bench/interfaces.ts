// Times the other interfaces on a small input and on one ten times as large.
import { join } from "node:path";
import { stringify } from "yaml";
import { LOCAL_CONTRACT } from "../plugins";
import { scratch } from "../test/helpers/run";
import { startStack } from "../test/stack/server";
import { CUCUMBER, medians, node, peakMemory, root, STACKPROOF, type Variables } from "./measure";

const PYTHON = join(root, ".venv", process.platform === "win32" ? "Scripts" : "bin", "python");
const EXAMPLES = join(root, "plugins/examples");

type Call = [args: string[], env?: Variables];

async function measure(...[args, env]: Call): Promise<string> {
  const [ms] = await medians(() => node(args, env));
  return `${ms} ms, ${await peakMemory(args, env)} MB`;
}

async function row(work: string, callFor: (size: number) => Call | Promise<Call>): Promise<void> {
  console.log(`| ${work} | ${await measure(...(await callFor(30)))} | ${await measure(...(await callFor(300)))} |`);
}

function stackWith(scenarios: number): string {
  const scenario = (_: unknown, index: number) =>
    `Scenario: probe ${index}\nWhen I request "/readiness" from the BFF\nThen the response body matches "readiness.schema.json"`;
  const feature = `Feature: Probes\n${Array.from({ length: scenarios }, scenario).join("\n")}`;
  return scratch({ "stack.json": { contractProfiles: [], capabilities: {} }, "features/probes.feature": feature });
}

function contractsIn(count: number): string[] {
  const files = Array.from({ length: count }, (_, id) => [
    `${id}.yaml`,
    stringify({ ...LOCAL_CONTRACT, id: `p${id}` }),
  ]);
  return ["--contract", join(scratch(Object.fromEntries(files)), "*.yaml")];
}

async function main(): Promise<void> {
  const { env, close } = await startStack();
  console.log("| Interface | 30 | 300 |\n|---|--:|--:|");
  await row("`stack`, by scenarios", (size) => [[STACKPROOF, "stack", stackWith(size)], env]);
  await row("`cucumber-js` from the sources, by scenarios", (size) => [
    [CUCUMBER],
    { ...env, IDP_STACK_PATH: stackWith(size) },
  ]);
  await row("`report`, by scenarios", async (size) => {
    const out = scratch();
    await node([STACKPROOF, "stack", stackWith(size), "--out", out], env);
    return [[STACKPROOF, "report", join(out, "messages.ndjson"), "--out", scratch()]];
  });
  close();
  await row("`plugin`, a Python provider, by YAML contracts", (size) => [
    [STACKPROOF, "plugin", join(EXAMPLES, "python/sqlite-tables"), "--python", PYTHON, ...contractsIn(size)],
  ]);
  await row("`plugin`, a TypeScript provider, by YAML contracts", (size) => [
    [STACKPROOF, "plugin", join(EXAMPLES, "typescript/local-folders"), ...contractsIn(size)],
  ]);
  console.log(`| \`--help\` | ${await measure([STACKPROOF, "--help"])} | |`);
}

void main();
