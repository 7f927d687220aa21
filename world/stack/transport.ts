import { messageOf } from "../rule";
import type { Transport } from "./client";
import { DeadlinePassed, send } from "./http";

const SILENT_SERVER_TIMEOUT_MS = 1000;

/**
 * Sends a whole run's requests. A server that has timed out and has never answered has failed already, so it gets a
 * short deadline until it answers: a hung stack then costs one time-out, not one for each scenario.
 */
export function createTransport(timeoutMs: number, lastWords: (url: URL) => Promise<string | undefined>): Transport {
  const answers = new Map<string, boolean>();
  return async (request) => {
    const { origin } = request.url;
    const shortened = answers.get(origin) === false && timeoutMs > SILENT_SERVER_TIMEOUT_MS;
    try {
      const response = await send(request, shortened ? SILENT_SERVER_TIMEOUT_MS : timeoutMs);
      answers.set(origin, true);
      return response;
    } catch (error) {
      if (!(error instanceof DeadlinePassed)) {
        throw new Error([messageOf(error), await lastWords(request.url)].filter(Boolean).join("\n"));
      }
      if (!answers.has(origin)) answers.set(origin, false);
      if (!shortened) throw error;
      throw new Error(
        `${error.message} (this server has never answered, and has used up a full ${timeoutMs} ms before)`,
      );
    }
  };
}
