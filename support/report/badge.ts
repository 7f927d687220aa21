import { makeBadge } from "badge-maker";
import { printable } from "../../world/text";
import type { RunReport } from "./run-report";
import { type Outcome, outcomeOf } from "./verdict";
import { LABELS } from "./wording";

const COLORS: Record<Outcome, string> = {
  conformant: "#15773f",
  partial: "#946200",
  nonconformant: "#c22a2a",
  error: "#6b7280",
};

export function badge(run: RunReport): string {
  const outcome = outcomeOf(run);
  return makeBadge({
    label: printable(`contract ${run.record?.contractVersion ?? ""}`.trim()),
    message: LABELS[outcome].toLowerCase(),
    color: COLORS[outcome],
  });
}
