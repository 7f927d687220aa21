import type { IWorldOptions } from "@cucumber/cucumber";
import type { Failure } from "./rule";
import { harmless, harmlessJson } from "./text";

export type Header = [name: string, value: string];

export interface Exchange {
  method: string;
  url: string;
  curl: string;
  requestHeaders: Header[];
  durationMs: number;
  response?: { status: number; headers: Header[]; body: string };
  /** Why there is no response. */
  error?: string;
}

export interface Skip {
  reason: string;
  /** An excused skip doesn't make the verdict partial. */
  excused?: boolean;
}

/** What a step leaves behind as JSON attachments, by their file names. Text and images are plain attachments. */
export interface Notes {
  "stackproof-exchange.json": Exchange;
  "stackproof-failure.json": Failure;
  "stackproof-skip.json": Skip;
}

/** The one way into Cucumber's messages, so that nothing gets there unmasked. */
export class Evidence {
  constructor(private readonly attach: IWorldOptions["attach"]) {}

  note<Name extends keyof Notes>(fileName: Name, note: Notes[Name]): void {
    this.verbatim(fileName, harmlessJson(note));
  }

  /** For JSON that is harmless already. */
  verbatim(fileName: string, json: string): void {
    this.attach(json, { mediaType: "application/json", fileName });
  }

  text(title: string, text: string): void {
    this.attach(harmless(text), { mediaType: "text/plain", fileName: harmless(title) });
  }

  screenshot(title: string, jpeg: Buffer): void {
    this.attach(jpeg, { mediaType: "image/jpeg", fileName: harmless(title) });
  }
}
