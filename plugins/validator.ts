import { type Action, BasePlugin, type ExecutionResult } from "./base";

export type Severity = "info" | "warn" | "error" | "critical";

export type Finding = {
  severity: Severity;
  code: string;
  message: string;
  /** Where in the contract, such as "metadata.owner". */
  path?: string;
  remediation?: string;
};

export interface FindingAction extends Action {
  op: "emit_finding";
  params: Finding;
}

export function finding(params: Finding): FindingAction {
  return { op: "emit_finding", resource_type: "finding", resource_id: params.code, params };
}

/** Inspects a contract. Its plan is its findings. */
export abstract class Validator extends BasePlugin<FindingAction> {
  readonly role: string = "validator";

  /** Counts the findings. A severity that is misspelt counts as failing, so that it cannot hide an error. */
  async apply(findings: FindingAction[]): Promise<ExecutionResult> {
    const failed = findings.filter(({ params }) => !["info", "warn"].includes(params.severity)).length;
    return { ...(await this.applyEach(findings, () => "reported")), applied: findings.length - failed, failed };
  }
}
