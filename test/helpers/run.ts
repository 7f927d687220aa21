import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

import { occupy } from "../../world/stack/ports";

export const root = join(__dirname, "../..");

const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), "stackproof-test-")));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new folder with these files. An object is written as JSON. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(scratchRoot, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
  }
  return folder;
}

/** The settings of whoever runs the tests must not reach the product. */
const FOREIGN =
  /^(IDP_(?!UI_BROWSER_PATH)|OUR_IDP_|FLUID_|PORT$|GITHUB_|MAKE|MFLAGS$|NODE_TEST_|NO_COLOR$|FORCE_COLOR$|VIRTUAL_ENV$|npm_command$)/;
const cleanEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !FOREIGN.test(name)));

/** Runs a program to its end. The promise has the process as `child`, for tests that signal it. */
export function run(file, args, { env = {}, cwd = root } = {}) {
  const started = performance.now();
  const child = spawn(file, args, {
    cwd,
    env: { ...cleanEnv, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 180_000,
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const ended = new Promise<Outcome>((resolve, reject) => {
    child
      .on("error", reject)
      .on("close", (code) => resolve(new Outcome(code, output.stdout, output.stderr, performance.now() - started)));
  });
  return Object.assign(ended, { child });
}

export const stackproof = (args, options?) =>
  run(process.execPath, [join(root, "bin/stackproof.js"), ...args], options);

export const cucumber = (args, options?) =>
  run(process.execPath, [join(root, "node_modules/@cucumber/cucumber/bin/cucumber.js"), ...args], options);

export class Outcome {
  constructor(
    readonly code,
    readonly stdout,
    readonly stderr,
    readonly ms,
  ) {}

  /** Throws unless all of stdout is NDJSON. */
  get lines() {
    return this.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  all(msg) {
    return this.lines.filter((line) => line.msg === msg);
  }

  get passed() {
    return this.all("contract test passed").map(({ test }) => test);
  }

  get failed() {
    return this.all("contract test failed").map(({ test }) => test);
  }

  get skipped() {
    return this.all("contract test skipped").map(({ test }) => test);
  }

  get verdict() {
    return this.all("contract run finished")[0]?.verdict;
  }

  /** The runner error. */
  get error() {
    return this.all("contract test runner failed")[0]?.error;
  }
}

/** A loopback port on which nothing listens. */
export async function unusedPort() {
  const listener = await occupy("127.0.0.1", 0);
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
