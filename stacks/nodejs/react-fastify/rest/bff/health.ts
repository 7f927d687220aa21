import type { Component } from "../common/api.ts";

type Status = "pass" | "warn" | "fail";

/** The format of draft-inadarei-api-health-check-06. */
export type HealthReport = ReturnType<typeof report>;

/** A BFF that answers is alive, so a degraded component only warns: restarting the BFF would not help. */
export function health(components: Component[]): HealthReport {
  return report(components, "warn");
}

export function readiness(components: Component[]): HealthReport {
  return report(components, "fail");
}

function report(components: Component[], whenDegraded: Status) {
  return {
    status: components.every(({ status }) => status === "healthy") ? "pass" : whenDegraded,
    serviceId: "idp-bff",
    description: "IDP BFF Server",
    checks: Object.fromEntries(components.map((component) => [`${component.id}:responseTime`, [check(component)]])),
  };
}

function check({ status, latencyMs, observedAt }: Component) {
  return {
    componentType: "component",
    status: status === "healthy" ? "pass" : "fail",
    observedValue: latencyMs,
    observedUnit: "ms",
    time: observedAt,
  };
}
