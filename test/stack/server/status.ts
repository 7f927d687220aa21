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

/** A variant whose one component is summarized and observed at these times, with the age that it claims. */
export const timed = (times) => ({
  components: [{}],
  "bff /api/portal/summary"() {
    const [generatedAt, observedAt, age] = times();
    return { fields: { generatedAt, "components.0.observedAt": observedAt, "freshness.maxAgeSeconds": age } };
  },
});

/** Timestamps with these fractions, in this second and the one before. */
export function acrossASecond(generated, observed) {
  const now = Date.now();
  const at = (ms, fraction) => new Date(ms).toISOString().replace(/\d+Z/, `${fraction}Z`);
  return [at(now, generated), at(now - 1000, observed)];
}
