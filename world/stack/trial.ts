import type { Server as Listener } from "node:net";
import type { ServerName } from "../../support/config/stack-manifest";
import type { Evidence } from "../evidence";
import { NotChecked, RuleBroken } from "../rule";
import { occupy } from "./ports";
import type { Launcher, Server, Stack } from "./stack";

/** A server that one scenario starts for itself, and the ports that the scenario calls A and B. */
export class Trial {
  private readonly ports = new Map<string, number>();
  private started?: { server: Server; description: string };
  private squatter?: Listener;

  constructor(
    private readonly stack: Stack,
    private readonly evidence: Evidence,
  ) {}

  get launcher(): Launcher {
    if (!this.stack.launcher) throw new NotChecked("It starts servers, which needs --start.");
    return this.stack.launcher;
  }

  get server(): Server {
    if (!this.started) throw new Error("This step needs a server, and no earlier step has started one.");
    return this.started.server;
  }

  async port(letter: string): Promise<number> {
    const port = this.ports.get(letter) ?? (await this.launcher.freePort());
    this.ports.set(letter, port);
    return port;
  }

  async take(letter: string): Promise<void> {
    this.squatter = await occupy("127.0.0.1", await this.port(letter));
  }

  async start(name: ServerName, assignments: string): Promise<void> {
    await this.started?.server.stop();
    const address: Record<string, string> = {};
    for (const [variable = "", value = ""] of assignments.split(" ").map((assignment) => assignment.split("="))) {
      address[variable] = /^[A-Z]$/.test(value) ? String(await this.port(value)) : value;
    }
    const variables = Object.entries(address).map((pair) => pair.join("="));
    this.started = {
      server: await this.launcher.replace(name, address),
      description: `Started with ${variables.join(" ")}`,
    };
  }

  broken(problem: string, expected: string, actual = this.server.describe()): RuleBroken {
    return new RuleBroken({ message: `${this.started?.description}, the server ${problem}.`, expected, actual });
  }

  async end(): Promise<void> {
    this.squatter?.close();
    if (!this.started) return;
    this.evidence.text(this.started.description, this.server.describe());
    await this.server.stop();
  }
}
