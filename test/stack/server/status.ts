import { json } from "./answer";

export const HEALTH_TYPE = "application/health+json";

export const secondsFromNow = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();

export const check = (changes = {}) => ({
  componentType: "system",
  status: "pass",
  time: secondsFromNow(0),
  ...changes,
});

export const health = (fields) => json({ status: "pass", ...fields }, HEALTH_TYPE);

const COMPONENTS = [
  { id: "idp-bff", label: "IDP BFF" },
  { id: "idp-web", label: "IDP Web", age: 2.6 },
];

/** Totals and ages follow from the components, each of which was observed `age` seconds ago. */
export function summary(listed = COMPONENTS) {
  const now = Date.now();
  const components = listed.map(({ age = 0, ...component }, index) => ({
    id: `component-${index}`,
    label: `Component ${index}`,
    kind: "service",
    status: "healthy",
    latencyMs: 3,
    observedAt: new Date(now - age * 1000).toISOString(),
    ...component,
  }));
  const degraded = components.filter(({ status }) => status === "degraded").length;
  return json({
    generatedAt: new Date(now).toISOString(),
    status: degraded ? "degraded" : "ok",
    metrics: {
      totalComponents: components.length,
      healthyComponents: components.length - degraded,
      degradedComponents: degraded,
    },
    freshness: { maxAgeSeconds: Math.floor(Math.max(0, ...listed.map(({ age = 0 }) => age))) },
    components,
  });
}
