import type { Server as HttpServer } from "node:http";
import { baseName, join } from "../../world/stack/address";
import { connect, send } from "../../world/stack/http";
import type { Launcher } from "../../world/stack/stack";
import { eventually } from "../../world/wait";
import { type Options, ownFolder, timeoutOf } from "../config/options";
import {
  type RunCommands,
  SERVER_NAMES,
  SERVER_TITLES,
  type ServerName,
  type StackManifest,
} from "../config/stack-manifest";
import { milliseconds, portVariable, variable } from "../config/variables";
import { ADDRESS_VARIABLES, type Address, chooseAddress } from "./addresses";
import { parseCommand } from "./command";
import { mockVariables, startMockProvider } from "./mock-provider";
import { claimPort, freePort } from "./ports";
import { ProcessTree } from "./process-tree";

const READINESS_PATHS = { web: "/health", bff: "/readiness" };

/** Settles the addresses. Nothing runs until `start`. */
export async function planLaunch(options: Options, manifest: StackManifest | undefined): Promise<LaunchedStack> {
  if (!manifest?.run)
    throw new Error(
      '--start needs start commands in stack.json, such as "run": { "web": "node web.js", "bff": "node bff.js" }.',
    );
  const web = await chooseAddress("web", manifest.run);
  const bff = await chooseAddress("bff", manifest.run, web);
  return new LaunchedStack(
    options,
    manifest.run,
    { web, bff },
    portVariable("OUR_IDP_OAUTH_MOCK_PORT") ?? (await freePort()),
  );
}

/** The servers behind --start. */
export class LaunchedStack implements Launcher {
  readonly urls: Record<ServerName, URL>;
  readonly freePort = freePort;
  readonly servers = new Map<ServerName, ProcessTree>();
  patienceMs: number;
  private readonly timeoutMs: number;
  private readonly startTimeoutMs: number;
  private readonly trees: ProcessTree[] = [];
  private provider?: HttpServer;
  private stopping = false;

  constructor(
    private readonly options: Options,
    private readonly commands: RunCommands,
    private readonly addresses: Record<ServerName, Address>,
    readonly mockPort: number,
  ) {
    this.urls = { web: addresses.web.url, bff: addresses.bff.url };
    this.timeoutMs = timeoutOf(options);
    this.patienceMs = this.timeoutMs;
    this.startTimeoutMs = milliseconds("--start-timeout", options.startTimeout, "IDP_START_TIMEOUT_MS", 60_000);
  }

  async start({ withProvider }: { withProvider: boolean }): Promise<void> {
    if (withProvider) {
      if (variable("OUR_IDP_OAUTH_MOCK_PORT")) await claimPort("mock OAuth provider", "127.0.0.1", this.mockPort);
      this.provider = await startMockProvider(this.mockPort, this.callbackUrl);
    }
    for (const name of SERVER_NAMES) this.servers.set(name, this.launch(name));
  }

  /** Resolves when all servers answer. */
  async ready(): Promise<void> {
    const started = performance.now();
    await this.waitUntil(this.startTimeoutMs, (url) => connect(url, this.timeoutMs).then(() => true), true);
    // A server may listen before it is warm. One that stays down is the scenarios' to judge.
    const isUp = async (url: URL, name: ServerName) => {
      const answer = await send(
        { method: "GET", url: join(url, READINESS_PATHS[name]), headers: [] },
        this.timeoutMs,
      ).catch(() => undefined);
      return answer?.status !== 503;
    };
    await this.waitUntil(Math.min(this.startTimeoutMs, 2 * this.timeoutMs), isUp, false);
    this.patienceMs = Math.round(this.timeoutMs + 2 * (performance.now() - started));
  }

  /** The usual server stops first, since one with a lock file or an embedded database cannot run twice. */
  async replace(name: ServerName, address: Record<string, string>): Promise<ProcessTree> {
    // The other one runs as usual, since this one may wait for it.
    if (SERVER_NAMES.some((other) => other !== name && !this.servers.has(other))) await this.restore();
    await this.servers.get(name)?.stop();
    this.servers.delete(name);
    return this.launch(name, address);
  }

  /** Brings back the servers that were replaced. */
  async restore(): Promise<void> {
    const missing = SERVER_NAMES.filter((name) => !this.servers.has(name));
    for (const name of missing) this.servers.set(name, this.launch(name));
    if (missing.length > 0) await this.ready();
  }

  private launch(name: ServerName, address?: Record<string, string>): ProcessTree {
    if (this.stopping) throw new Error("The run is ending.");
    const { host, ports } = ADDRESS_VARIABLES[name];
    const unset = Object.fromEntries([host, ...ports].map((variableName) => [variableName, undefined]));
    const provided = { ...this.sharedVariables(), ...(address && { ...unset, ...address }) };
    const inherited = { ...process.env, PORT: undefined };
    const { variables, file, args } = parseCommand(`run.${name}`, this.commands[name], { ...inherited, ...provided });
    const port = name === "web" && !address && variables.PORT ? { PORT: String(this.addresses.web.port) } : {};
    const tree = new ProcessTree(file, args, {
      cwd: ownFolder(this.options),
      env: { ...inherited, ...variables, ...port, ...provided },
    });
    this.trees.push(tree);
    return tree;
  }

  /** What the server at this URL printed, if it has died. */
  async lastWords(url: URL): Promise<string | undefined> {
    const name = SERVER_NAMES.find((each) => this.urls[each].origin === url.origin);
    const server = name && this.servers.get(name);
    // Its socket closes a moment before its exit is known.
    if (!server || !(await eventually(100, () => server.ending !== undefined))) return undefined;
    return `The ${SERVER_TITLES[name]} has died. ${server.describe()}`;
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.provider?.close().closeAllConnections();
    await Promise.all(this.trees.map((tree) => tree.stop()));
  }

  private get callbackUrl(): string {
    return join(this.urls.bff, "/auth/callback").href;
  }

  private sharedVariables(): Record<string, string> {
    const { web, bff } = this.addresses;
    const defaults = {
      OUR_IDP_STATUS_WEB_URL: baseName(web.url),
      ...(this.provider && { ...mockVariables(this.mockPort), OUR_IDP_OAUTH_REDIRECT_URL: this.callbackUrl }),
    };
    return {
      ...Object.fromEntries(Object.entries(defaults).map(([name, value]) => [name, variable(name) ?? value])),
      OUR_IDP_WEB_HOST: web.host,
      OUR_IDP_PORT: String(web.port),
      OUR_IDP_API_HOST: bff.host,
      OUR_IDP_API_PORT: String(bff.port),
    };
  }

  private async waitUntil(
    ms: number,
    isReady: (url: URL, name: ServerName) => Promise<boolean>,
    required: boolean,
  ): Promise<void> {
    const waiting = new Set(SERVER_NAMES);
    const dead = () => SERVER_NAMES.find((name) => this.servers.get(name)?.ending !== undefined);
    await eventually(ms, async () => {
      await Promise.all(
        [...waiting].map(
          async (name) => (await isReady(this.urls[name], name).catch(() => false)) && waiting.delete(name),
        ),
      );
      return waiting.size === 0 || dead() !== undefined;
    });
    const culprit = dead() ?? (required ? [...waiting][0] : undefined);
    if (!culprit) return;
    const problem = dead() ? "died before it was ready" : `was not ready within ${ms} ms (--start-timeout sets that)`;
    throw new Error(
      `Unable to reach ${SERVER_TITLES[culprit]} at ${baseName(this.urls[culprit])}: it ${problem}.\n` +
        `Its command: ${this.commands[culprit]}\n${this.servers.get(culprit)?.describe()}`,
    );
  }
}
