import { describeFailure } from "../../world/rule";
import { printable } from "../../world/text";
import type { Listener } from "./listener";
import { count, unclaimedBatches, verdictOf } from "./verdict";

export function ndjson(write: (text: string) => void): Listener {
  const log = (level: "info" | "warn" | "error", msg: string, fields: object) =>
    write(`${printable(JSON.stringify({ level, msg, ...fields }))}\n`);
  return {
    selected({ groups, subject, contractVersion }) {
      const selected = groups.filter((group) => group.selected);
      log("info", "contract profiles selected", {
        profiles: selected.filter(({ kind }) => kind !== "batch").map(({ name }) => name),
        stackPath: subject.path ?? null,
        batches: selected.filter(({ kind }) => kind === "batch").map(({ name }) => name),
        subject: subject.name,
        contractVersion,
      });
      for (const { name, gate } of selected)
        if (gate) log("warn", "contract profile skipped", { profile: name, reason: gate });
    },

    scenario({ name: test, status, reason, failure, durationMs }) {
      if (status === "passed") log("info", "contract test passed", { test, durationMs });
      if (status === "skipped") log("warn", "contract test skipped", { test, reason });
      if (!failure) return;
      const { rule, expected, actual, location, curl, rerun } = failure;
      const fields = {
        test,
        error: describeFailure(failure),
        reason,
        rule,
        expected,
        actual,
        location,
        curl,
        rerun,
        durationMs,
      };
      if (status === "failed") log("error", "contract test failed", fields);
      else log("warn", "contract test failed as expected", fields);
    },

    finished({ error, scenarios, record, durationMs }) {
      if (error !== undefined) return log("error", "contract test runner failed", { error });
      const verdict = verdictOf(scenarios);
      log(verdict === "nonconformant" ? "error" : "info", "contract run finished", {
        passed: count(scenarios, "passed"),
        failed: count(scenarios, "failed"),
        skipped: count(scenarios, "skipped"),
        knownFailures: count(scenarios, "known-failure"),
        verdict,
        durationMs,
        unclaimedBatches: unclaimedBatches(record?.groups ?? []),
      });
    },
  };
}
