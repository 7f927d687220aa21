import assert from "node:assert/strict";
import { test } from "node:test";
import { compareVersions } from "../../support/config/specification";
import { specificationsOf } from "../../support/report/html/specification";
import ledger from "./versions.json";

const REQUIRED = /^(core|operational|plugin):/;

/** The steps between neighbouring versions that are too small for what changed. */
function tooSmall(versions) {
  const entries = Object.entries(versions).sort(([a], [b]) => compareVersions(a, b));
  return entries.slice(1).flatMap(([version, names], index) => {
    const [previous, before] = entries[index];
    if (Number.parseInt(version, 10) > Number.parseInt(previous, 10)) return [];
    const removed = before.filter((name) => !names.includes(name));
    const required = names.filter((name) => !before.includes(name) && REQUIRED.test(name));
    return [...removed, ...required].map((name) => `${version} must be a major step for ${name}`);
  });
}

test("each scenario is tagged with the first version that lists it, and the newest version lists them all", () => {
  const versions = Object.keys(ledger).sort(compareVersions);
  const listed = ledger[versions.at(-1)].map(
    (name) => `${name} since ${versions.find((version) => ledger[version].includes(name))}`,
  );
  const written = specificationsOf([]).flatMap(({ scenarios }) =>
    scenarios.map(({ name, since }) => `${name} since ${since}`),
  );
  assert.deepEqual(written.sort(), listed.sort(), "A change to the scenarios needs a new version in versions.json.");
});

test("each version takes a step that is large enough", () => {
  assert.deepEqual(tooSmall(ledger), []);
});

test("a removal or a new required scenario needs a major step, and any other addition a minor one", () => {
  const first = { "1.0": ["core:a", "runtime:b"] };
  assert.deepEqual(tooSmall({ ...first, 1.1: ["core:a", "runtime:b", "runtime:c"] }), []);
  assert.deepEqual(tooSmall({ ...first, 1.1: ["core:a"] }), ["1.1 must be a major step for runtime:b"]);
  assert.deepEqual(tooSmall({ ...first, 1.1: ["core:a", "runtime:b", "operational:c"] }), [
    "1.1 must be a major step for operational:c",
  ]);
  assert.deepEqual(tooSmall({ ...first, "2.0": ["core:c"] }), []);
});
