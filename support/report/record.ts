import type { Attachment, AttachmentContentEncoding, Envelope } from "@cucumber/messages";
import type { Shard } from "../config/narrowing";
import type { GroupKind } from "../config/specification";
import type { Identity } from "../subjects/subject";

export const RECORD_FILE = "stackproof-run.json";
export const ERROR_FILE = "stackproof-error.json";
export const RECORD_FORMAT = 1;

export interface Group {
  name: string;
  kind: GroupKind;
  /** It was claimed or asked for. */
  selected: boolean;
  /** Why it cannot run on this subject, whether selected or not. */
  gate?: string;
}

export interface Omission {
  cause: "unclaimed" | "later-version" | "gated" | "narrowed" | "other-shard";
  reason: string;
}

export interface Planned {
  name: string;
  group: string;
  since?: string;
  omission?: Omission;
  /** The reason given in knownFailures. */
  knownFailure?: string;
}

/** What Cucumber's own messages don't say about a run. It travels among them as an attachment. */
export interface RunRecord {
  format: typeof RECORD_FORMAT;
  suiteVersion: string;
  /** Missing, as are groups and scenarios, when the run failed before it could select. */
  contractVersion?: string;
  subject: Identity;
  shard?: Shard;
  /** The shell command that checks this subject again. */
  command?: string;
  groups: Group[];
  /** By pickle id, in reading order. */
  scenarios: Record<string, Planned>;
  /** The text of each payload schema that a step names. */
  schemas: Record<string, string>;
}

export function attachmentOf(
  fileName: typeof RECORD_FILE | typeof ERROR_FILE,
  content: RunRecord | { error: string },
): Envelope {
  const contentEncoding = "IDENTITY" as AttachmentContentEncoding;
  const attachment: Attachment = {
    fileName,
    mediaType: "application/json",
    contentEncoding,
    body: JSON.stringify(content),
  };
  return { attachment };
}
