import { createInterface } from "node:readline";
import type { Duplex } from "node:stream";
import { ProcessTree } from "../../support/launch/process-tree";
import { RuleBroken } from "../rule";
import { within } from "../wait";
import { asLine, type Calls, CHANNEL, type Raised, type Reply } from "./protocol";

/** Starting an interpreter and importing a plugin's libraries is no call of the plugin's, and gets this much more. */
const START_UP_MS = 10_000;
const LAST_WORDS_MS = 500;
/** Errors that nobody raises to turn a contract down. */
const CRASHES = ["SystemExit", "AttributeError", "IndexError", "KeyError", "NameError", "ReferenceError", "TypeError"];

export interface Command {
  file: string;
  args: string[];
  env: Record<string, string>;
}

/** A call gave nothing that the rules could be checked on: the plugin raised, hung, ended or returned a wrong type. */
export class CallFailed extends RuleBroken {
  constructor(
    message: string,
    readonly raised?: Raised,
  ) {
    super({ message });
  }
}

/** plan() raised an error, which is also how a plugin turns a contract down. */
export class Refusal extends CallFailed {}

interface Pending {
  op: keyof Calls;
  title: string;
  limitMs: number;
  resolve(value: never): void;
  reject(error: CallFailed): void;
}

/** The suite's end of one bridge process. Calls may be sent ahead; they are answered in order. */
export class Bridge {
  private readonly tree: ProcessTree;
  private readonly channel: Duplex;
  private readonly pending: Pending[] = [];
  private timer?: NodeJS.Timeout;
  private ending?: Promise<CallFailed>;

  constructor(
    { file, args, env }: Command,
    private readonly timeoutMs: number,
  ) {
    // It starts in the user's folder, by which version managers pick an interpreter, and leaves it before loading.
    this.tree = new ProcessTree(file, args, {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    this.channel = this.tree.child.stdio[CHANNEL] as Duplex;
    // A broken channel means that the process has ended, which says more.
    createInterface(this.channel)
      .on("error", () => undefined)
      .on("line", (line) => this.receive(line));
    for (const event of ["exit", "error"]) this.tree.child.on(event, () => this.end("ended the plugin's process"));
  }

  /** `title` names the call in failures, as in "plan() for LOCAL_CONTRACT". */
  async call<Op extends keyof Calls>(
    op: Op,
    request: Calls[Op]["request"],
    title: string,
  ): Promise<Calls[Op]["value"]> {
    // Once is enough: after a hang or a crash, every call fails at once, and with the same failure.
    if (this.ending) throw await this.ending;
    return new Promise((resolve, reject) => {
      const limitMs = this.timeoutMs + (op === "load" ? START_UP_MS : 0);
      if (this.pending.push({ op, title, limitMs, resolve, reject }) === 1) this.watchNextCall();
      // Calls that are sent together share one write, and so wake the other process once.
      this.channel.cork();
      this.channel.write(asLine({ op, ...request }));
      process.nextTick(() => this.channel.uncork());
    });
  }

  async close(): Promise<void> {
    this.tree.signal("SIGKILL");
    // A daemon that the plugin started may hold the pipes open for ever.
    for (const stream of this.tree.child.stdio) stream?.destroy();
    await this.tree.closed;
    await this.tree.stop();
  }

  private receive(line: string): void {
    if (this.ending) return;
    let reply: Reply;
    try {
      reply = JSON.parse(line);
    } catch {
      this.end(`wrote to file descriptor ${CHANNEL}, which is the suite's`);
      return;
    }
    const call = this.pending.shift();
    this.watchNextCall();
    if ("value" in reply) call?.resolve(reply.value as never);
    else call?.reject(failureOf(call, reply.error));
  }

  private watchNextCall(): void {
    clearTimeout(this.timer);
    const [call] = this.pending;
    if (!call) return;
    const giveUp = () => {
      if (this.pending[0] !== call) return;
      this.end(`did not return within ${call.limitMs} ms (--timeout sets the limit), so its process was interrupted`);
    };
    // If it was the suite that was busy, the reply is read first.
    this.timer = setTimeout(() => setImmediate(giveUp), call.limitMs);
  }

  private end(what: string): void {
    clearTimeout(this.timer);
    this.ending ??= this.lastWords(`${this.pending[0]?.title ?? "Something that the plugin left running"} ${what}.`);
  }

  private async lastWords(headline: string): Promise<CallFailed> {
    // A bridge answers SIGINT by printing where it is.
    this.tree.child.kill("SIGINT");
    await within(LAST_WORDS_MS, this.tree.closed);
    await this.close();
    const failure = new CallFailed(`${headline}\n${this.tree.describe()}`);
    for (const call of this.pending.splice(0)) call.reject(failure);
    return failure;
  }
}

function failureOf({ op, title }: Pending, raised: Raised): CallFailed {
  const Failed = op === "plan" && !CRASHES.includes(raised.types[0] ?? "") ? Refusal : CallFailed;
  return new Failed(`${title} raised an error.\n${raised.traceback}`, raised);
}
