import { setImmediate } from "node:timers/promises";
import type { Component } from "../common/api.ts";

const PROBE_TIMEOUT_MS = 2_000;

/** Returns a function that probes every component now. Callers that overlap share one round; nothing is cached. */
export function createObserver(webUrl: string | undefined): () => Promise<Component[]> {
  let round: Promise<Component[]> | undefined;
  return () => {
    round ??= Promise.all([
      observe("bff", "IDP BFF", eventLoopTurns),
      ...(webUrl ? [observe("web", "IDP Web", () => answersHealthy(webUrl))] : []),
    ]).finally(() => {
      round = undefined;
    });
    return round;
  };
}

async function observe(id: string, label: string, probe: () => Promise<boolean>): Promise<Component> {
  const start = performance.now();
  const healthy = await probe();
  return {
    id,
    label,
    kind: "service",
    status: healthy ? "healthy" : "degraded",
    latencyMs: Number((performance.now() - start).toFixed(2)),
    observedAt: new Date().toISOString(),
  };
}

// The BFF's own latency is how long new work waits for its turn.
function eventLoopTurns(): Promise<boolean> {
  return setImmediate(true);
}

// Not fetch: loading it would delay the first readiness answer.
async function answersHealthy(baseUrl: string): Promise<boolean> {
  const url = new URL(`${baseUrl.replace(/\/$/, "")}/health`);
  const { get } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  return new Promise((resolve) => {
    get(url, { agent: false, signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }, (response) => {
      resolve(response.statusCode === 200);
      response.resume();
    }).on("error", () => resolve(false));
  });
}
