import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, scratch, stackproof } from "../helpers/run";

export const venv = join(root, ".venv");
export const python = join(venv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");

/** Options for a test that needs the Python SDK. */
export const needsPython = {
  skip: !existsSync(python) && "There is no .venv with the Python SDK; make test creates it.",
};

export const fixture = (name) => join(__dirname, "fixtures", name);

/** Runs `stackproof plugin` with .venv active, in a folder of its own unless one is given. */
export const check = (args, { env = {}, cwd = scratch() } = {}) =>
  stackproof(["plugin", ...args], { cwd, env: { VIRTUAL_ENV: venv, ...env } });

export const failureText = (outcome) =>
  outcome
    .all("contract test failed")
    .map(({ error }) => error)
    .join("\n");
