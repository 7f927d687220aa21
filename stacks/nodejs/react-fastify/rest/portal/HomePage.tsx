import type { Component, Summary } from "../common/api.ts";
import { formatLatency } from "./format.ts";
import { LiveSummary } from "./LiveSummary.tsx";
import { StatusBadge } from "./StatusBadge.tsx";

export function HomePage() {
  return (
    <>
      <h1>System Status</h1>
      <p className="lead">How the platform is doing right now.</p>
      <LiveSummary>
        {({ metrics, components }) => (
          <>
            <Metrics {...metrics} />
            <h2>Observed Components</h2>
            <ul className="cards">
              {components.map((component) => (
                <ComponentCard key={component.id} {...component} />
              ))}
            </ul>
          </>
        )}
      </LiveSummary>
    </>
  );
}

function Metrics({ totalComponents, healthyComponents, degradedComponents }: Summary["metrics"]) {
  const counts = { Components: totalComponents, Healthy: healthyComponents, Degraded: degradedComponents };
  return (
    <dl className="metrics">
      {Object.entries(counts).map(([name, count]) => (
        <div className="card" key={name}>
          <dt>{name}</dt>
          <dd>{count}</dd>
        </div>
      ))}
    </dl>
  );
}

function ComponentCard({ label, status, latencyMs }: Component) {
  return (
    <li className="card component">
      <h3>{label}</h3>
      <StatusBadge status={status} />
      <p>Probed in {formatLatency(latencyMs)}</p>
    </li>
  );
}
