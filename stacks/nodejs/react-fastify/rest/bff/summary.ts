import type { Component, Summary } from "../common/api.ts";

export function summarize(components: Component[], now: Date): Summary {
  const degraded = components.filter(({ status }) => status === "degraded").length;
  const agesMs = components.map(({ observedAt }) => now.getTime() - Date.parse(observedAt));
  return {
    generatedAt: now.toISOString(),
    status: degraded > 0 ? "degraded" : "ok",
    metrics: {
      totalComponents: components.length,
      healthyComponents: components.length - degraded,
      degradedComponents: degraded,
    },
    freshness: { maxAgeSeconds: Math.floor(Math.max(0, ...agesMs) / 1000) },
    components,
  };
}
