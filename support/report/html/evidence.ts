import { STATUS_CODES } from "node:http";
import type { Attachment } from "@cucumber/messages";
import type { Exchange, Header } from "../../../world/evidence";
import { harmless, LONGEST_TEXT } from "../../../world/text";

/** An attachment, ready to be shown. */
export interface Exhibit {
  title: string;
  /** Beside the title: a response's status and time, or a size. */
  remark?: string;
  blocks?: { label?: string; text: string; isDiff?: boolean }[];
  curl?: string;
  /** A data URL. */
  image?: string;
}

/** Room for a text that was cut on its way into the messages, so that its mark is not cut again. */
const LONGEST_SHOWN = 2 * LONGEST_TEXT;
const LARGEST_IMAGE_BYTES = 2 * 1024 * 1024;
/** These are told as the scenario's result. */
const NOTES = ["stackproof-failure.json", "stackproof-skip.json"];

// A user's step can attach without passing through Evidence.
const shown = (text: string) => harmless(text, LONGEST_SHOWN);

export function exhibitsOf(attachments: Attachment[]): Exhibit[] {
  return attachments.filter(({ fileName = "" }) => !NOTES.includes(fileName)).map(exhibitOf);
}

function exhibitOf({ fileName, mediaType, contentEncoding, body }: Attachment): Exhibit {
  const title = shown(fileName ?? (mediaType === "text/x.cucumber.log+plain" ? "Log" : mediaType));
  const bytes = Buffer.from(body, contentEncoding === "BASE64" ? "base64" : "utf8");
  if (/^image\/(png|jpeg|gif|webp)$/.test(mediaType) && bytes.length <= LARGEST_IMAGE_BYTES)
    return { title, image: `data:${mediaType};base64,${bytes.toString("base64")}` };
  if (contentEncoding === "BASE64" && !/^text\/|json|xml|yaml/.test(mediaType))
    return { title, remark: `${bytes.length} bytes of ${mediaType}, left in the messages` };
  const text = bytes.toString();
  const isDiff = /diff/i.test(`${title} ${mediaType}`);
  return (
    (fileName === "stackproof-exchange.json" && exchangeOf(text)) || {
      title,
      blocks: [{ text: readable(text), isDiff }],
    }
  );
}

/** Returns nothing for an attachment that only has the name of an exchange. */
function exchangeOf(json: string): Exhibit | undefined {
  try {
    const { method, url, curl, requestHeaders, durationMs, response, error }: Exchange = JSON.parse(json);
    const head = (start: string, headers: Header[]) =>
      shown([start, ...headers.map(([name, value]) => `${name}: ${value}`)].join("\n"));
    const answer = response
      ? `${head(`${response.status} ${STATUS_CODES[response.status] ?? ""}`, response.headers)}\n\n${readable(response.body)}`
      : shown(error ?? "");
    return {
      title: shown(`${method} ${url}`),
      remark: `${response?.status ?? "no response"} · ${durationMs} ms`,
      blocks: [
        { label: "Request", text: head(`${method} ${url}`, requestHeaders) },
        { label: "Response", text: answer.trimEnd() },
      ],
      curl: shown(curl),
    };
  } catch {
    return undefined;
  }
}

/** Indents JSON, but only where that changes nothing else: not a long number, nor a field that is given twice. */
function readable(text: string): string {
  try {
    const value = JSON.parse(text);
    return shown(JSON.stringify(value) === text.trim() ? JSON.stringify(value, null, 2) : text);
  } catch {
    return shown(text);
  }
}
