import type { Contract } from "./contract";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };

/** One step of a plan. Its fields are spelled as in Python, since a plan is the same JSON in any language. */
export interface Action {
  op: string;
  resource_id: string;
  resource_type?: string;
  params?: { [key: string]: Json | undefined };
  depends_on?: string[];
  description?: string;
}

export interface ActionResult {
  op: string;
  resource_id: string;
  status: "ok" | "created" | "updated" | "unchanged" | "skipped" | "reported" | "failed";
  error?: string;
}

export interface ExecutionResult {
  plugin: string;
  role: string;
  applied: number;
  failed: number;
  duration_sec: number;
  timestamp: string;
  results: ActionResult[];
  artifacts: string[];
  warnings: string[];
}

export type Logger = Pick<Console, "debug" | "info" | "warn" | "error">;

export interface PluginOptions {
  project?: string;
  region?: string;
  logger?: Logger;
}

export interface PluginInfo {
  name: string;
  role: string;
  description?: string;
  version?: string;
}

export type Capabilities = { planning: boolean; apply: boolean; [flag: string]: boolean };

/** A problem that the plugin's user can mend, such as a contract that it cannot accept. */
export class PluginError extends Error {
  override name = "PluginError";
}

export abstract class BasePlugin<A extends Action = Action> {
  abstract readonly name: string;
  abstract readonly role: string;
  readonly project?: string;
  readonly region?: string;
  readonly logger: Logger;

  constructor({ project, region, logger = console }: PluginOptions = {}) {
    this.project = project;
    this.region = region;
    this.logger = logger;
  }

  /** What would be done for a contract. It depends on the contract alone, and changes nothing. */
  abstract plan(contract: Contract): A[] | Promise<A[]>;

  abstract apply(actions: A[]): ExecutionResult | Promise<ExecutionResult>;

  capabilities(): Capabilities {
    return { planning: true, apply: true };
  }

  getPluginInfo(): PluginInfo {
    return { name: this.name, role: this.role };
  }

  /** Performs the actions in turn, and accounts for each. One that throws has failed, and the rest still run. */
  protected async applyEach(
    actions: A[],
    perform: (action: A) => ActionResult["status"] | Promise<ActionResult["status"]>,
  ): Promise<ExecutionResult> {
    const started = performance.now();
    const results: ActionResult[] = [];
    for (const action of actions) {
      const { op, resource_id } = action;
      try {
        results.push({ op, resource_id, status: await perform(action) });
      } catch (error) {
        results.push({ op, resource_id, status: "failed", error: String(error) });
      }
    }
    const count = (status: ActionResult["status"]) => results.filter((result) => result.status === status).length;
    return {
      plugin: this.name,
      role: this.role,
      applied: results.length - count("failed") - count("skipped"),
      failed: count("failed"),
      duration_sec: (performance.now() - started) / 1000,
      timestamp: new Date().toISOString(),
      results,
      artifacts: [],
      warnings: [],
    };
  }
}
