import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, stackproof } from "../helpers/run";
import { startStack } from "../stack/server";

export const HOSTILE =
  '</script></pre><img src=x onerror="document.title=1"> ]]> ``` | \u001b[31m\u0000\u202e\n::error::forged\n# heading';
export const SECRET = "s3cr3t-c00kie-value";
export const FAILING = "operational:web health payload semantics are stable";
export const KNOWN = "http-discipline:bff root names the service";

const USER_FEATURE = `@house
Feature: House <i>rules</i>
  What we add
  to the contract.

  Rule: Evidence is kept
    Scenario: a step attaches anything
      Then it attaches <b>things</b>

    Scenario: a step cannot check
      Then it cannot be checked

    Scenario: a step gives a diff
      Then it differs
`;

const USER_STEPS = `
const { Then, NotChecked, RuleBroken } = require("stackproof/steps");
const hostile = ${JSON.stringify(HOSTILE)};
Then(/^it attaches/, function () {
  this.attach(hostile, { mediaType: "text/html", fileName: hostile });
  this.attach("not an exchange", { mediaType: "application/json", fileName: "stackproof-exchange.json" });
  this.attach('"><img src=x>', 'base64:image/png"><img src=x>');
  this.attach(Buffer.from("<svg onload='document.title=1'/>"), "image/svg+xml");
  this.attach("x".repeat(100000), { mediaType: "text/plain", fileName: "large" });
  this.attach(Buffer.from("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=", "base64"), { mediaType: "image/gif", fileName: "dot" });
});
Then("it cannot be checked", () => { throw new NotChecked(hostile); });
Then("it differs", () => { throw new RuleBroken({ message: hostile, diff: " same\\n-wanted\\n+given" }); });
`;

export const CORRECT = {
  manifest: { language: "correct", contractProfiles: ["core", "operational"] },
};

/** Has a failure, a known failure, a gated profile, rules of its own, and hostile text wherever it can. */
export const BROKEN = {
  manifest: {
    language: `broken ${HOSTILE}`,
    contractProfiles: ["core", "operational", "ui-profile"],
    capabilities: {},
    capabilityBatches: ["http-discipline"],
    knownFailures: { [KNOWN]: HOSTILE },
  },
  files: { "features/house.feature": USER_FEATURE, "steps/house.js": USER_STEPS },
  "web /health": { fields: { serviceId: HOSTILE }, headers: { "set-cookie": `sid=${SECRET}; HttpOnly` } },
  "bff /": { fields: { service: "other" } },
};

/** Starts a stack, and hands it to `use` with a folder that has its manifest and files. */
export async function withStack(variant, use) {
  const { env, dir, close } = await startStack(variant);
  const folder = scratch({ "stack.json": readFileSync(join(dir, "stack.json")), ...variant.files });
  try {
    return await use({ env, dir: folder });
  } finally {
    close();
  }
}

export function filesIn(out) {
  const read = (name) => readFileSync(join(out, name), "utf8");
  return { out, read, messages: join(out, "messages.ndjson"), conformance: () => JSON.parse(read("conformance.json")) };
}

/** Checks a stack of its own with --out. */
export function check(variant, args = [], variables = {}) {
  const out = scratch();
  return withStack(variant, async ({ env, dir }) => {
    const outcome = await stackproof(["stack", dir, "--out", out, ...args], { env: { ...env, ...variables } });
    return Object.assign(outcome, filesIn(out));
  });
}

export async function report(inputs, out = scratch(), options = {}) {
  return Object.assign(await stackproof(["report", ...inputs, "--out", out], options), filesIn(out));
}

export type Built = Awaited<ReturnType<typeof report>>;
