import type { Envelope } from "@cucumber/messages";
import type { RunRecord } from "./record";
import type { Results, ScenarioResult } from "./results";

/** An output of a run. Each method is synchronous, so that even a process on its way out leaves whole files. */
export interface Listener {
  message?(envelope: Envelope): void;
  selected?(record: RunRecord): void;
  scenario?(scenario: ScenarioResult): void;
  /** Called once, after a runner error too. */
  finished?(results: Results): void;
}
