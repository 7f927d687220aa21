import { type ChildProcess, type SpawnOptions, spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import spawn from "cross-spawn";
import { messageOf } from "../../world/rule";
import { keepSecretVariables } from "../../world/secrets";
import { within } from "../../world/wait";

const GRACE_MS = 4000;
const KEPT_CHARACTERS = 16_384;
const SHOWN_LINES = 20;
const onWindows = process.platform === "win32";

const running = new Set<ProcessTree>();
// The last resort, for when this process ends without a chance to wait.
process.on("exit", () => {
  for (const tree of running) tree.signal("SIGKILL");
});

/** A child process and all that it starts. */
export class ProcessTree {
  readonly child: ChildProcess;
  /** The exit code or signal, once the process has failed, or has ended along with its children. */
  ending?: number | string;
  /** Its pipes close only when the last process that holds them has ended. */
  readonly closed: Promise<true>;
  /** Descendants that may have left the process group. */
  private readonly strays: number[] = [];
  private output = "";
  private stopped?: Promise<void>;

  constructor(file: string, args: string[], options: SpawnOptions) {
    keepSecretVariables(options.env ?? {});
    // A process group of its own lets one signal reach the whole tree, and keeps Ctrl-C for us to pass on.
    this.child = spawn(file, args, {
      stdio: ["pipe", "pipe", "pipe"],
      ...options,
      detached: !onWindows,
      windowsHide: true,
    });
    running.add(this);
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => {
        this.output = (this.output + text).slice(-KEPT_CHARACTERS);
      });
    }
    this.closed = new Promise((resolve) => {
      const end = (ending: number | string | null) => {
        this.ending ??= ending ?? 0;
        resolve(true);
      };
      this.child.on("error", (error: NodeJS.ErrnoException) => {
        this.output +=
          error.code === "ENOENT" ? `${file} was not found. Is it built, or on the PATH?` : messageOf(error);
        end("an error");
      });
      this.child.on("close", (code, signal) => end(code ?? signal));
      this.child.on("exit", (code) => {
        // A child that lingers must not hide its parent's failure. The pause lets the last output arrive.
        if (code) setTimeout(() => (this.ending ??= code), 200).unref();
      });
    });
  }

  /** How it ended, if it has, and the end of its output. */
  describe(): string {
    const { ending } = this;
    const state =
      ending === undefined
        ? "is still running"
        : typeof ending === "number"
          ? `exited with code ${ending}`
          : `ended with ${ending}`;
    const lines = stripVTControlCharacters(this.output).trimEnd().split(/\r?\n/).slice(-SHOWN_LINES);
    return this.output.trim()
      ? `It ${state}. The end of its output:\n${lines.join("\n")}`
      : `It ${state}, and has printed nothing.`;
  }

  async terminate(): Promise<void> {
    // Once their parent has gone, there is no finding them.
    if (this.child.pid !== undefined && this.ending === undefined && !onWindows) {
      const { default: pidtree } = await import("pidtree");
      this.strays.push(...(await pidtree(this.child.pid).catch(() => [])));
    }
    this.signal("SIGTERM");
  }

  stop(): Promise<void> {
    this.stopped ??= this.endTree();
    return this.stopped;
  }

  signal(signal: "SIGTERM" | "SIGKILL"): void {
    const { pid } = this.child;
    if (pid === undefined) return;
    if (onWindows) return void spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
    for (const target of [-pid, ...this.strays.map((stray) => -stray)]) {
      try {
        process.kill(target, signal);
      } catch {
        // It has ended already, or leads no group.
      }
    }
  }

  private async endTree(): Promise<void> {
    await this.terminate();
    await within(GRACE_MS, this.closed);
    this.signal("SIGKILL");
    await within(500, this.closed);
    for (const stream of this.child.stdio) stream?.destroy();
    running.delete(this);
  }
}
