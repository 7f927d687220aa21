import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../world/rule";
import type { Options } from "../config/options";
import { configuration } from "../cucumber/configuration";
import { Run } from "../cucumber/run";

/** Runs Cucumber as cucumber-js does, with our flags in place of its own. */
export async function check(options: Options): Promise<void> {
  const run = new Run(options);
  run.guardProcess();
  try {
    if (options.out) run.listeners.push((await import("../report/out-folder")).outFolder(options.out));
  } catch (error) {
    run.loadErrors.push(`--out ${options.out} cannot be written: ${messageOf(error)}`);
  }
  // The subject's processes and threads start while Cucumber loads. If they cannot, the run says so when it asks again.
  const opening = run.subject().catch(() => undefined);
  // A stack starts its thread as its opening ends. A plugin starts its processes first, and then waits for them.
  await (options.kind === "stack" ? opening : setImmediate());
  const { loadConfiguration, runCucumber } = await import("@cucumber/cucumber/api");
  const { runConfiguration } = await loadConfiguration({ file: false, provided: configuration(options) });
  // A variable that is set for some other Cucumber project must not upload these results.
  runConfiguration.formats.publish = false;
  await runCucumber(runConfiguration).catch((error) =>
    run.end([error, error.cause].filter(Boolean).map(messageOf).join("\n")),
  );
  await run.close();
  // A timer or socket that a user's step left open must not keep CI waiting.
  process.stdout.write("", () => process.exit());
}
