import { gzipSync } from "node:zlib";
import { IMPATIENT } from "../check";
import { check, HEALTH_TYPE } from "../server/status";

const WEB_ROOT = ["core:web responds to GET /", "operational:web honors override-aware runtime port contract"];
const WEB_SHAPE = "core:web health endpoint returns the expected shape";
const BFF_ROOT = "core:bff root returns JSON status";
const BFF_SHAPE = "core:bff health endpoint returns expected shape";
const READY_SHAPE = "core:bff readiness endpoint returns expected shape";
const WEB_MEANING = "operational:web health payload semantics are stable";
const BFF_MEANING = "operational:bff health payload semantics are stable";
const CHECKS = "operational:bff health checks sub-components use IETF format";
const READY_MEANING = "operational:bff readiness contract semantics are stable";

const SHAPES = [WEB_SHAPE, BFF_SHAPE, READY_SHAPE];
const WEB_HEALTH = [WEB_SHAPE, WEB_MEANING];
const READINESS = [READY_SHAPE, READY_MEANING];
const BFF = [BFF_ROOT, BFF_SHAPE, BFF_MEANING, CHECKS, ...READINESS];
const PAST_8_MIB = " ".repeat(8 * 1024 * 1024);

const bothHealths = (change) => ({ "web /health": change, "bff /health": change });
const bothProbes = (change) => ({ "bff /health": change, "bff /readiness": change });
const allProbes = (change) => ({ ...bothHealths(change), ...bothProbes(change) });
const checks = (value) => ({ "bff /health": { fields: { checks: value } } });
/** The fault comes last, behind a sound key and a sound entry. */
const entry = (changes) => checks({ "bff:uptime": [check()], "db:latency": [check(), check(changes)] });
const wire = (deliver, headers) => ({ "web /health": { deliver, headers } });

function drip(response) {
  const timer = setInterval(() => response.write(" "), 50);
  response.on("close", () => clearInterval(timer));
}

function flood(response) {
  response.on("drain", () => response.write(PAST_8_MIB)).write(PAST_8_MIB);
}

// biome-ignore format: a table reads best with a row to a line
const faults = {
  "a body that drips for ever": [{ ...wire(drip), env: IMPATIENT }, WEB_HEALTH, /timed out after 4000 ms waiting for the end of the body/],
  "a BFF that never answers": [{ "bff *": { deliver() {} }, env: IMPATIENT }, BFF, /timed out .* waiting for the response headers/],
  "a BFF that drops each connection": [{ "bff *": { deliver: ({ socket }) => socket.destroy() } }, BFF, /connection was closed/],
  "an answer that is not HTTP": [wire(({ socket }) => socket.end("SSH-2.0\r\n")), WEB_HEALTH, /does not match the HTTP/],
  "whole JSON in a body shorter than its length": [wire((response, text) => response.write(text, () => response.socket.end()), { "content-length": 999 }), WEB_HEALTH, /before the response was complete/],
  "whole JSON without the last chunk": [wire((response, text) => response.write(text, () => response.socket.end())), WEB_HEALTH, /before the response was complete/],
  "a body just past 8 MiB": [wire((response, text) => response.end(text + PAST_8_MIB)), WEB_HEALTH, /8 MiB/],
  "a body without end": [wire(flood), WEB_HEALTH, /8 MiB/],
  "a body that inflates past 8 MiB": [wire((response, text) => response.end(gzipSync(text + PAST_8_MIB)), { "content-encoding": "gzip" }), WEB_HEALTH, /8 MiB/],
  "a plain body that claims to be gzip": [wire(undefined, { "content-encoding": "gzip" }), WEB_HEALTH, /not valid gzip/],

  "a web root that fails": [{ "web /": { status: 500 } }, WEB_ROOT, /expected: 2xx\s+actual: +500/],
  "roots that redirect to a sound page": [{ "web /": { status: 302, location: "/status" }, "bff /": { status: 308, location: "/health" } }, [...WEB_ROOT, BFF_ROOT], /redirects are not followed/],
  "probes as plain JSON": [allProbes({ type: "application/json" }), SHAPES, /expected: application\/health\+json\s+actual: +application\/json/],
  "media types that only begin right": [{ "bff /": { type: "application/json-seq" }, ...allProbes({ type: `${HEALTH_TYPE}-seq` }) }, [BFF_ROOT, ...SHAPES], /wrong media type.*json-seq/s],
  "the right media type as a parameter": [{ "bff /": { type: 'text/plain; was="a,application/json;"' } }, BFF_ROOT, /wrong media type.*text\/plain/s],
  "a second media type that wins": [{ "bff /": { type: ["application/json", "text/html"] }, "bff /health": { type: `${HEALTH_TYPE}; charset=utf-8, text/html` } }, [BFF_ROOT, BFF_SHAPE], /wrong media type.*text\/html/s],
  "no media type": [{ "bff /": { type: undefined } }, BFF_ROOT, /no Content-Type header/],
  "JSON with something after it": [{ "bff *": ({ json }) => ({ body: `${JSON.stringify(json)}}` }) }, BFF, /not valid JSON/],
  "an empty body": [{ "bff /readiness": { body: "" } }, READINESS, /an empty body/],
  "null for a body": [{ "bff *": { body: "null" } }, BFF, /the body is null|status is nothing/],
  "a root that says it is down": [{ "bff /": { fields: { status: "down" } } }, BFF_ROOT, /says that the server is down/],
  "a body in an array": [{ "bff /": ({ json }) => ({ json: [json] }) }, BFF_ROOT, /the body is an object/],
  "a root without its service": [{ "bff /": { fields: { service: undefined } } }, BFF_ROOT, /service is missing/],
  "a status that is no string": [{ "bff /": { fields: { status: true } }, ...allProbes({ fields: { status: true } }) }, [BFF_ROOT, ...SHAPES, WEB_MEANING, BFF_MEANING, READY_MEANING], /status is true/],
  "no description": [bothHealths({ fields: { description: undefined } }), [...WEB_HEALTH, BFF_SHAPE, BFF_MEANING], /description is missing/],
  "a number for a serviceId": [bothHealths({ fields: { serviceId: 7 } }), [...WEB_HEALTH, BFF_SHAPE, BFF_MEANING], /serviceId is 7/],
  "a serviceId that only begins right": [bothHealths(({ json }) => ({ fields: { serviceId: `${json.serviceId}-2` } })), [WEB_MEANING, BFF_MEANING], /serviceId is "idp-\w+-2"/],
  "a description in other capitals": [bothHealths(({ json }) => ({ fields: { description: json.description.toLowerCase() } })), [WEB_MEANING, BFF_MEANING], /description is "idp \w+ server"/],

  "an honest 503": [bothProbes({ status: 503, fields: { status: "fail" } }), [BFF_SHAPE, READY_SHAPE], /actual: +503/],
  "a 200 that says fail": [allProbes({ fields: { status: "fail" } }), [...SHAPES, WEB_MEANING, BFF_MEANING, READY_MEANING], /actual: .*"fail"/],
  "a 503 that says pass": [allProbes({ status: 503 }), [...SHAPES, WEB_MEANING, BFF_MEANING, READY_MEANING], /actual: .*503/],
  "a 503 that says warn": [{ "bff /health": { status: 503, fields: { status: "warn" } } }, [BFF_SHAPE, BFF_MEANING], /actual: .*503/],
  "a 500 that says fail": [bothProbes({ status: 500, fields: { status: "fail" } }), [BFF_SHAPE, BFF_MEANING, ...READINESS], /actual: .*500/],
  "a 202 that says pass": [allProbes({ status: 202 }), [WEB_MEANING, BFF_MEANING, READY_MEANING], /actual: .*202/],
  "another word for pass": [allProbes({ fields: { status: "ok" } }), [WEB_MEANING, BFF_MEANING, READY_MEANING], /status is "ok"/],
  "warn where only BFF health may say it": [allProbes({ fields: { status: "warn" } }), [WEB_MEANING, READY_MEANING], /status is "warn"/],

  "no checks": [bothProbes({ fields: { checks: undefined } }), [CHECKS, ...READINESS], /checks is missing/],
  "null for checks": [bothProbes({ fields: { checks: null } }), [CHECKS, ...READINESS], /checks is null/],
  "checks in an array": [bothProbes({ fields: { checks: [check()] } }), [CHECKS, ...READINESS], /checks is an object/],
  "empty checks": [bothProbes({ fields: { checks: {} } }), [CHECKS, READY_MEANING], /checks is non-empty/],
  "keys without two parts around one colon": [checks({ db: [check()], "db:": [check()], ":time": [check()], "a:b:c": [check()] }), CHECKS, /by "db".*by "db:".*by ":time".*by "a:b:c"/s],
  "a check that is no array, and one that is empty": [checks({ "a:b": check(), "c:d": [] }), CHECKS, /"a:b"\] is an array.*"c:d"\] is non-empty/s],
  "a check without its fields": [entry({ status: undefined, componentType: undefined, time: undefined }), CHECKS, /\[1\]\.status is missing.*componentType is missing.*time is missing/s],
  "a check with wrong values": [entry({ status: "ok", componentType: "", time: 1 }), CHECKS, /status is "ok".*componentType is "".*time is 1/s],
  "a check made on 30 February": [entry({ time: "2026-02-30T10:00:00Z" }), CHECKS, /time is an ISO 8601 date and time that exists/],
};

export const health = { groups: ["core", "operational"], faults };
