import type { Evidence, Skip } from "../../world/evidence";
import type { Scene } from "../../world/world";
import type { Options, SubjectKind } from "../config/options";

export interface Identity {
  kind: SubjectKind;
  name: string;
  /** As it was given. */
  path?: string;
  /** What a reader of the report would want to know, such as "Web server": its URL. */
  facts: Record<string, string>;
}

export interface Claims {
  /** Without them, the profiles tagged @required. */
  profiles?: string[];
  batches: string[];
  /** A variable replaced the manifest's profiles, which leaves out the user's own features too. */
  overridden: boolean;
  contractVersion?: string;
  /** Reasons by scenario name, like `skips`. */
  knownFailures: Record<string, string>;
  skips: Record<string, string>;
}

/** What a run checks: a stack or a plugin. */
export interface Subject {
  readonly identity: Identity;
  readonly claims: Claims;
  /** Values for the <placeholders> in scenario names. */
  readonly placeholders: Record<string, string>;
  /** The shell command that checks this subject again, to which narrowing flags can be added. */
  readonly command: string;
  /** Why a scenario with this tag cannot run, if it cannot. */
  unmet(tag: string): Skip | undefined;
  /** Gets ready for scenarios with these tags. A throw is a runner error. */
  prepare(tags: Set<string>): Promise<void>;
  enter(evidence: Evidence, tags: string[]): Scene | Promise<Scene>;
  close(): Promise<void>;
}

export async function openSubject(options: Options): Promise<Subject> {
  if (options.kind === "plugin") return (await import("./plugin")).openPlugin(options);
  return (await import("./stack")).openStack(options);
}
