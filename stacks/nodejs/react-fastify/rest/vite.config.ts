import { defineConfig } from "vite";

export default defineConfig({
  root: "portal",
  logLevel: "warn",
  builder: {},
  environments: {
    client: {
      build: {
        outDir: "../dist/portal",
        emptyOutDir: true,
        // SWR's "use client" means nothing to a portal that has no server components.
        rolldownOptions: { checks: { moduleLevelDirective: false } },
      },
    },
    // The servers are bundled with their packages: Node.js loads a few files faster than hundreds.
    ssr: {
      resolve: { noExternal: true },
      build: {
        outDir: "../dist/servers",
        emptyOutDir: true,
        target: "node20.19",
        rolldownOptions: {
          input: { bff: "../bff/main.ts", web: "../web/main.ts" },
          // Fastify loads these on demand, and the BFF never asks for them.
          external: ["@fastify/ajv-compiler", "@fastify/fast-json-stringify-compiler", "light-my-request", "pino"],
        },
      },
    },
  },
});
