import type { Capabilities, ServerName } from "../../support/config/stack-manifest";
import type { Rendering } from "./browser/renderer";
import type { Transport } from "./client";

/** A server process that the suite started. */
export interface Server {
  /** Its exit code or signal, once it and its children have ended. */
  readonly ending?: number | string;
  /** How it ended, if it has, and the end of its output. */
  describe(): string;
  terminate(): Promise<void>;
  stop(): Promise<void>;
}

export interface Launcher {
  /** How long a further server may take to start. */
  readonly patienceMs: number;
  /** Starts a server in the usual one's place, with its address from these variables alone. */
  replace(name: ServerName, address: Record<string, string>): Promise<Server>;
  freePort(): Promise<number>;
}

/** What all scenarios of a run share. */
export interface Stack {
  readonly urls: Record<ServerName, URL>;
  readonly capabilities: Capabilities;
  readonly authorizationUrl: URL;
  readonly timeoutMs: number;
  readonly screenshots: boolean;
  readonly transport: Transport;
  readonly renderer: Rendering;
  /** There is one only with --start. */
  readonly launcher?: Launcher;
  /** Where a step finds a payload schema by its name. */
  schemaFile(name: string): string;
}
