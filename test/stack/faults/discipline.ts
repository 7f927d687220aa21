import { check } from "../server/status";

const [UNKNOWN, DELETE, HEAD, ROOT, HEALTH, READINESS, CONCURRENT] = [
  "an unknown path gets 404",
  "DELETE /health gets 405",
  "HEAD /health works",
  "bff root names the service",
  "health does not pass while a check fails",
  "readiness does not pass while a check fails",
  "concurrent health probes all get a consistent answer",
].map((name) => `http-discipline:${name}`);

const unknownUnder = (prefix) => ({
  "bff *": ({ status }, { path }) => (status === 404 && path.startsWith(prefix) ? { status: 200 } : {}),
});
const onMethod = (wanted, status) => ({ "bff /health": (_, { method }) => (method === wanted ? { status } : {}) });
const failingCheck = {
  fields: { checks: { "bff:uptime": [check()], "db:latency": [check(), check({ status: "fail" })] } },
};

/** Only the concurrent probes are enough to reach it. */
function fortiethProbe(change) {
  let probes = 0;
  return { "bff /health": () => (++probes === 40 ? change : {}) };
}

// biome-ignore format: a table reads best with a row to a line
const faults = {
  "200 for any path": [unknownUnder("/"), UNKNOWN, /expected: 404\s+actual: +200/],
  "200 for any path of the API": [unknownUnder("/api/"), UNKNOWN, /api\/no-such-path has the wrong status/],
  "routes that match by prefix": [unknownUnder("/health"), UNKNOWN, /health\/no\/such\/path has the wrong status/],
  "DELETE answered like GET": [onMethod("DELETE", 200), DELETE, /expected: 405\s+actual: +200/],
  "404 for DELETE": [onMethod("DELETE", 404), DELETE, /expected: 405\s+actual: +404/],
  "405 for HEAD": [onMethod("HEAD", 405), HEAD, /expected: 200\s+actual: +405/],
  "503 for HEAD alone": [onMethod("HEAD", 503), HEAD, /expected: 200\s+actual: +503/],
  "a root with other words": [{ "bff /": { json: { status: "up", service: "bff" } } }, ROOT, /status is "up".*service is "bff"/s],
  "health that passes over a failing check": [{ "bff /health": failingCheck }, [HEALTH, CONCURRENT], /"db:latency" says "fail"/],
  "readiness that passes over a failing check": [{ "bff /readiness": failingCheck }, READINESS, /"db:latency" says "fail"/],
  "readiness that passes over a lone failing entry": [{ "bff /readiness": { fields: { checks: { db: { status: "fail" } } } } }, READINESS, /"db" says "fail"/],
  "one torn body among many": [fortiethProbe({ body: '{"status":"pa' }), CONCURRENT, /not valid JSON/],
  "one wrong code among many": [fortiethProbe({ status: 503 }), CONCURRENT, /disagrees with its body/],
  "one contradiction among many": [fortiethProbe(failingCheck), CONCURRENT, /contradicts itself/],
  "one dropped connection among many": [fortiethProbe({ deliver: ({ socket }) => socket.destroy() }), CONCURRENT, /connection was closed/],
};

export const discipline = { groups: ["http-discipline"], faults };
