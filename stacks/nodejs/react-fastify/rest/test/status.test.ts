import assert from "node:assert/strict";
import { createServer } from "node:http";
import { test } from "node:test";
import { summarize } from "../bff/summary.ts";
import type { Component } from "../common/api.ts";
import { listen, startBff } from "./servers.ts";

const HEALTHY = ["200 pass", "200 pass", "200 ok"];
const DEGRADED = ["200 warn", "503 fail", "200 degraded"];

function statusesOf(bffUrl: string): Promise<string[]> {
  return Promise.all(
    ["/health", "/readiness", "/api/portal/summary"].map(async (path) => {
      const response = await fetch(bffUrl + path);
      return `${response.status} ${(await response.json()).status}`;
    }),
  );
}

test("health, readiness and the summary follow the web server, with no delay", async (t) => {
  let webStatus = 503;
  const web = await listen(
    t,
    createServer((_request, response) => response.writeHead(webStatus).end()),
  );
  const bff = await startBff(t, { OUR_IDP_STATUS_WEB_URL: web.url });
  assert.deepEqual(await statusesOf(bff.url), DEGRADED);
  webStatus = 200;
  assert.deepEqual(await statusesOf(bff.url), HEALTHY);
  web.stop();
  assert.deepEqual(await statusesOf(bff.url), DEGRADED);
});

test("a web server that hangs is degraded", async (t) => {
  const web = await listen(t, createServer());
  const bff = await startBff(t, { OUR_IDP_STATUS_WEB_URL: web.url });
  assert.deepEqual(await statusesOf(bff.url), DEGRADED);
});

test("without a web URL the BFF reports on itself alone", async (t) => {
  const bff = await startBff(t, { OUR_IDP_STATUS_WEB_URL: "" });
  const { checks } = await (await fetch(`${bff.url}/health`)).json();
  assert.deepEqual(Object.keys(checks), ["bff:responseTime"]);
  assert.deepEqual(await statusesOf(bff.url), HEALTHY);
});

test("the summary counts components and rounds the oldest age down", () => {
  const base = { label: "Service", kind: "service", latencyMs: 1 } as const;
  const components: Component[] = [
    { ...base, id: "old", status: "healthy", observedAt: "2026-01-01T00:00:07.001Z" },
    { ...base, id: "new", status: "degraded", observedAt: "2026-01-01T00:00:10.000Z" },
  ];
  const { metrics, freshness } = summarize(components, new Date("2026-01-01T00:00:10Z"));
  assert.deepEqual(metrics, { totalComponents: 2, healthyComponents: 1, degradedComponents: 1 });
  assert.equal(freshness.maxAgeSeconds, 2);
});
