import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from "fastify";
import { HEALTH_MEDIA_TYPE } from "../common/api.ts";
import { type Environment, readUrl } from "../common/environment.ts";
import { authRoutes } from "./auth/routes.ts";
import { readAuthSettings } from "./auth/settings.ts";
import { type HealthReport, health, readiness } from "./health.ts";
import { createObserver } from "./probes.ts";
import { summarize } from "./summary.ts";

export async function createBff(env: Environment): Promise<FastifyInstance> {
  const webUrl = readUrl(env, "OUR_IDP_STATUS_WEB_URL");
  const auth = readAuthSettings(env);
  const observe = createObserver(webUrl);
  const app = Fastify({
    schemaController: { compilersFactory: { buildValidator: refuseSchemas, buildSerializer: refuseSchemas } },
  });

  // No route reads a body, so none should be refused for its media type.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", async () => undefined);
  app.addHook("onRequest", async (_request, reply) => {
    reply.header("cache-control", "no-store");
  });
  app.setNotFoundHandler(refuseUnrouted);

  app.get("/", async () => ({ status: "ok", service: "idp-bff" }));
  app.get("/health", async (_request, reply) => sendHealth(reply, health(await observe())));
  app.get("/readiness", async (_request, reply) => sendHealth(reply, readiness(await observe())));
  app.get("/api/portal/summary", async () => summarize(await observe(), new Date()));
  if (auth) app.register(authRoutes, { prefix: "/auth", settings: auth, webUrl });

  await app.ready();
  return app;
}

// Stands in for Fastify's schema compilers, which are slow to load and which no route needs.
function refuseSchemas(): never {
  throw new Error("Remove the schemaController option to give routes a schema");
}

function sendHealth(reply: FastifyReply, report: HealthReport): FastifyReply {
  return reply
    .code(report.status === "fail" ? 503 : 200)
    .type(HEALTH_MEDIA_TYPE)
    .send(report);
}

// Fastify answers 404 for a known path with the wrong method, where HTTP asks for 405.
function refuseUnrouted({ server, url }: FastifyRequest, reply: FastifyReply): FastifyReply {
  const allowed = server.supportedMethods.filter((method) => server.findRoute({ method, url }));
  if (allowed.length === 0) return reply.code(404).send({ error: "Not found" });
  return reply.code(405).header("allow", allowed.join(", ")).send({ error: "Method not allowed" });
}
