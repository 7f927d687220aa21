export const HEALTH_MEDIA_TYPE = "application/health+json";

export interface Component {
  id: string;
  label: string;
  kind: "service";
  status: "healthy" | "degraded";
  latencyMs: number;
  observedAt: string;
}

export interface Summary {
  generatedAt: string;
  status: "ok" | "degraded";
  metrics: { totalComponents: number; healthyComponents: number; degradedComponents: number };
  freshness: { maxAgeSeconds: number };
  components: Component[];
}

export interface User {
  login: string;
  name?: string;
}
