import type { Contract } from "./contract";

/** The least that a contract says. A plugin must cope with its empty lists. */
export const MINIMAL_CONTRACT: Contract = {
  fluidVersion: "0.7.4",
  kind: "DataProduct",
  id: "tide-tables",
  name: "Tide Tables",
  description: "A product that exposes, consumes and builds nothing yet.",
  metadata: { owner: { team: "hydrography", email: "hydrography@example.com" } },
  exposes: [],
  consumes: [],
  builds: [],
};

/** One of everything. Tags, labels and columns come several at a time, so that a change in their order shows. */
export const LOCAL_CONTRACT: Contract = {
  fluidVersion: "0.7.4",
  kind: "DataProduct",
  id: "harbour-arrivals",
  name: "Harbour Arrivals",
  description: "Every ship that has berthed, kept in local Parquet files.",
  domain: "shipping",
  metadata: {
    owner: { team: "port-operations", email: "port-operations@example.com" },
    productType: "SDP",
    layer: "bronze",
    classification: "internal",
    labels: { "repository.project": "shipping/arrivals", "repository.name": "harbour-arrivals" },
  },
  tags: ["shipping", "arrivals", "daily", "local"],
  labels: { team: "port-operations", retention: "seven-years", tier: "standard" },
  exposes: [
    {
      exposeId: "arrivals",
      kind: "table",
      binding: { platform: "local", format: "parquet", location: { path: "./data/arrivals" } },
      contract: {
        schema: [
          { name: "vessel_id", type: "string", required: true },
          { name: "berthed_at", type: "timestamp", required: true },
          { name: "master_name", type: "string", required: false },
          { name: "tonnage", type: "integer", required: false },
        ],
      },
      tags: ["pii"],
      labels: { sensitive: "true" },
    },
  ],
  consumes: [],
  builds: [
    {
      id: "load_arrivals",
      pattern: "embedded-logic",
      engine: "sql",
      properties: { sql: "SELECT vessel_id, berthed_at, master_name, tonnage FROM berth_log" },
      outputs: ["arrivals"],
    },
  ],
  environments: { dev: { metadata: { labels: { "cloud.accountId": "111122223333" } } } },
};
