import type { Component } from "../common/api.ts";
import { formatLatency, formatTime } from "./format.ts";
import { LiveSummary, REFRESH_SECONDS } from "./LiveSummary.tsx";
import { StatusBadge } from "./StatusBadge.tsx";

export function StatusPage() {
  return (
    <>
      <h1>Detailed IDP status</h1>
      <p className="lead">The latest probe of every component.</p>
      <LiveSummary>
        {({ components, freshness }) => (
          <>
            <h2>Observed Components</h2>
            <ComponentTable components={components} />
            <p className="note">The oldest observation was {freshness.maxAgeSeconds} s old when it was published.</p>
          </>
        )}
      </LiveSummary>
      <PublicationPath />
    </>
  );
}

function ComponentTable({ components }: { components: Component[] }) {
  return (
    <table className="card">
      <thead>
        <tr>
          <th scope="col">Component</th>
          <th scope="col">Status</th>
          <th scope="col">Latency</th>
          <th scope="col">Observed</th>
        </tr>
      </thead>
      <tbody>
        {components.map(({ id, label, status, latencyMs, observedAt }) => (
          <tr key={id}>
            <th scope="row">{label}</th>
            <td>
              <StatusBadge status={status} />
            </td>
            <td>{formatLatency(latencyMs)}</td>
            <td>{formatTime(observedAt)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function PublicationPath() {
  return (
    <>
      <h2>Publication Path</h2>
      <ol className="cards">
        <li className="card">
          <h3>1. Probe</h3>
          <p>Each request for the status probes every component afresh.</p>
        </li>
        <li className="card">
          <h3>2. Publish</h3>
          <p>
            Any tool can read the result as JSON at <a href="/api/portal/summary">/api/portal/summary</a>.
          </p>
        </li>
        <li className="card">
          <h3>3. Show</h3>
          <p>This portal reads the same summary every {REFRESH_SECONDS} seconds.</p>
        </li>
      </ol>
    </>
  );
}
