// All that Cucumber loads: our hooks, the steps for this kind of subject, and the user's own steps.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "../../world/rule";
import { ownStepsFolder } from "../config/options";
import { shortPath } from "../config/text-file";
import "./hooks";
import { Run } from "./run";

function stepFiles(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names
    .filter((name) => /(?<!\.d)\.[cm]?[jt]s$/.test(name))
    .sort()
    .map((name) => join(folder, name));
}

const { options, loadErrors } = Run.current;
for (const file of stepFiles(join(__dirname, "../../steps", options.kind))) require(file);

const own = ownStepsFolder(options);
const ownSteps = own ? stepFiles(own) : [];
// stdout is for the results alone.
if (ownSteps.length > 0) globalThis.console = new console.Console(process.stderr);
for (const file of ownSteps) {
  try {
    (require("../user-code") as typeof import("../user-code")).loadUserCode(file);
  } catch (error) {
    loadErrors.push(
      `${shortPath(file)} could not be loaded: ${stripVTControlCharacters(messageOf(error)).split("\nRequire stack")[0]}`,
    );
  }
}
