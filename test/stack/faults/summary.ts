import { acrossASecond, secondsFromNow, timed } from "../server/status";

const SHAPE = "status-profile:bff portal summary returns expected shape";
const METRICS = "status-profile:portal summary metrics are internally consistent";
const TIMES = "status-profile:portal summary timestamps and freshness are valid";

const answer = (change, components) => ({ "bff /api/portal/summary": change, components });
const fields = (values, components) => answer({ fields: values }, components);
const second = (component) => ({ components: [{}, component] });
const ONE_DEGRADED = [{}, {}, { status: "degraded" }];

const madeAt = (timestamp) => timed(() => [...Array(2).fill(timestamp()), 0]);

// biome-ignore format: a table reads best with a row to a line
const faults = {
  "a sound summary with a 503": [answer({ status: 503 }), [SHAPE, METRICS, TIMES], /actual: +503/],
  "a summary as text": [answer({ type: "text/plain" }), SHAPE, /wrong media type/],
  "no components": [{ components: [] }, SHAPE, /components is non-empty/],
  "components in an object": [fields({ components: {} }), [SHAPE, METRICS, TIMES], /an array/],
  "null for a component": [fields({ "components.1": null }), [SHAPE, METRICS, TIMES], /components\[1\] is null|wrong metrics.healthy|wrong components.1.observedAt/],
  "a component without its fields": [second({ id: undefined, label: undefined, kind: undefined, latencyMs: undefined }), SHAPE, /id is missing.*label is missing.*kind is missing.*latencyMs is missing/s],
  "a component with wrong values": [second({ id: "", label: "", kind: "database", latencyMs: -1 }), SHAPE, /id is "".*label is "".*kind is "database".*latencyMs is -1/s],
  "a component with wrong types": [second({ id: 2, label: null, latencyMs: "3" }), SHAPE, /id is 2.*label is null.*latencyMs is "3"/s],
  "an unknown component status": [second({ status: "down" }), [SHAPE, METRICS], /status is "down"|wrong metrics.healthyComponents/],
  "a repeated id": [{ components: [{ id: "db" }, {}, { id: "db" }] }, SHAPE, /a duplicate of "db"/],

  "no metrics": [fields({ metrics: undefined }), [SHAPE, METRICS], /metrics is missing|wrong metrics.totalComponents/],
  "a count as a string": [fields({ "metrics.totalComponents": "2" }), [SHAPE, METRICS], /totalComponents.*"2"/s],
  "a wrong total": [fields({ "metrics.totalComponents": 3 }), METRICS, /wrong metrics.totalComponents/],
  "swapped counts that add up": [fields({ "metrics.healthyComponents": 1, "metrics.degradedComponents": 2 }, ONE_DEGRADED), METRICS, /wrong metrics.healthyComponents/],
  "a degraded component that is not counted": [fields({ "metrics.degradedComponents": 0 }, ONE_DEGRADED), METRICS, /wrong metrics.degradedComponents/],
  "ok with a degraded component": [fields({ status: "ok" }, ONE_DEGRADED), METRICS, /since a component is degraded/],
  "degraded with none": [fields({ status: "degraded" }), METRICS, /since no component is degraded/],
  "another word for ok": [fields({ status: "healthy" }), [SHAPE, METRICS], /"healthy"/],

  "a summary from 70 s ago": [madeAt(() => secondsFromNow(-70)), TIMES, /within 60 s/],
  "a summary from 90 s ahead": [madeAt(() => secondsFromNow(90)), TIMES, /within 60 s/],
  "UTC passed off as another zone's time": [madeAt(() => secondsFromNow(0).replace("Z", "+02:00")), TIMES, /within 60 s/],
  "a time without a zone": [madeAt(() => secondsFromNow(0).replace("Z", "")), TIMES, /wrong generatedAt.*with Z or an offset/s],
  "a time as a number": [madeAt(Date.now), [SHAPE, TIMES], /generatedAt/],
  "an observation on 30 February": [second({ observedAt: "2026-02-30T10:00:00Z" }), TIMES, /wrong components.1.observedAt.*that exists/s],
  "an observation just over 5 s ahead": [second({ age: -5.001 }), TIMES, /at most 5 s after/],
  "no freshness": [fields({ freshness: undefined }), [SHAPE, TIMES], /freshness/],
  "an age rounded up": [fields({ "freshness.maxAgeSeconds": 3 }), TIMES, /expected: 2, the whole seconds.*actual: +3/s],
  "an age with its fraction": [fields({ "freshness.maxAgeSeconds": 2.6 }), [SHAPE, TIMES], /maxAgeSeconds.*2\.6/s],
  "the age of the newest observation": [fields({ "freshness.maxAgeSeconds": 1 }, [{ age: 1 }, { age: 40 }, { age: 1 }]), TIMES, /expected: 40,/],
  "a negative age": [fields({ "freshness.maxAgeSeconds": -2 }, [{ age: -2 }]), [SHAPE, TIMES], /maxAgeSeconds.*-2/s],
  "an age of 1 for a nanosecond less": [timed(() => [...acrossASecond("500000001", "500000002"), 1]), TIMES, /expected: 0,/],
};

export const summary = { groups: ["status-profile"], faults };
