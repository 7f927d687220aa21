import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { cucumber, stackproof } from "../helpers/run";
import { stackFor } from "../helpers/stack";

const CLAIMS = { contractProfiles: ["core", "status-profile"], capabilityBatches: ["http-discipline"] };
const NO_STATUS = { ...CLAIMS, capabilities: {} };
const AUTH = { contractProfiles: ["core", "auth-profile"] };

function passedByGroup({ passed }) {
  const groups = {};
  for (const name of passed) groups[name.split(":")[0]] = (groups[name.split(":")[0]] ?? 0) + 1;
  return groups;
}

async function check(
  t,
  { manifest, env, args = [] },
  command = (flags, options) => stackproof(["stack", ...flags], options),
) {
  const stack = await stackFor(t, { manifest });
  return command(args, { env: { ...stack.env, IDP_STACK_PATH: manifest ? stack.dir : "", ...env } });
}

// `stock` rows run through cucumber-js as well.
const RUNS = {
  "nothing set means core and operational": { ran: { core: 5, operational: 5 }, verdict: "conformant", stock: true },
  "the manifest's claims": {
    manifest: CLAIMS,
    ran: { core: 5, "status-profile": 3, "http-discipline": 7 },
    verdict: "conformant",
  },
  "IDP_CONTRACT_PROFILE replaces the claims and drops the batches": {
    manifest: CLAIMS,
    env: { IDP_CONTRACT_PROFILE: "operational" },
    ran: { operational: 5 },
    verdict: "conformant",
  },
  "IDP_CONTRACT_PROFILES wins, however it is typed": {
    env: { IDP_CONTRACT_PROFILES: "core, Operational,", IDP_CONTRACT_PROFILE: "ui-profile" },
    ran: { core: 5, operational: 5 },
    verdict: "conformant",
  },
  "IDP_CONTRACT_BATCHES replaces the batches": {
    manifest: { ...CLAIMS, capabilityBatches: ["runtime"] },
    env: { IDP_CONTRACT_BATCHES: "http-discipline", IDP_CONTRACT_PROFILE: "core" },
    ran: { core: 5, "http-discipline": 7 },
    verdict: "conformant",
  },
  "empty variables are unset": {
    manifest: AUTH,
    env: {
      IDP_CONTRACT_PROFILES: "",
      IDP_CONTRACT_PROFILE: " ",
      IDP_CONTRACT_BATCHES: "",
      IDP_TIMEOUT_MS: "",
      FLUID_PLUGIN_PATH: "",
      OUR_IDP_OAUTH_AUTH_URL: "",
    },
    ran: { core: 5, "auth-profile": 5 },
    verdict: "conformant",
  },
  "--tags selects what it names, and narrows": {
    manifest: AUTH,
    args: ["--tags", "@status-profile"],
    ran: { "status-profile": 3 },
    verdict: "partial",
    stock: true,
  },
  "--tags that cover the claims": {
    args: ["--tags", "@core or @operational or @http-discipline"],
    ran: { core: 5, operational: 5, "http-discipline": 7 },
    verdict: "conformant",
  },
  "a tag under not selects nothing": {
    args: ["--tags", "not (@http-discipline and @web)", "--tags", "not @operational"],
    ran: { core: 5 },
    verdict: "partial",
    stock: true,
  },
  "--name takes a pattern": { args: ["--name", "^bff .* endpoint"], ran: { core: 2 }, verdict: "partial" },
  "--name takes a reported name": {
    manifest: {},
    args: ["--name", "ui-profile:web mode declaration is valid (spa)"],
    ran: { "ui-profile": 1 },
    verdict: "partial",
    stock: true,
  },
  "--shard divides what is selected": {
    args: ["--shard", "2/4"],
    ran: { core: 1, operational: 2 },
    verdict: "partial",
    stock: true,
  },
  "a capability gates its profile": {
    manifest: NO_STATUS,
    ran: { core: 5, "http-discipline": 7 },
    verdict: "partial",
    gated: ["status-profile"],
  },
  "provider none gates auth": {
    manifest: AUTH,
    env: { OUR_IDP_OAUTH_PROVIDER: "" },
    ran: { core: 5 },
    verdict: "partial",
    gated: ["auth-profile"],
  },
  "runtime needs --start": {
    manifest: { contractProfiles: ["core"], capabilityBatches: ["runtime"] },
    ran: { core: 5 },
    verdict: "partial",
    gated: ["runtime"],
  },
  "portal-rendering needs spa mode": {
    manifest: {
      contractProfiles: ["core"],
      capabilityBatches: ["portal-rendering"],
      capabilities: { status: { enabled: true }, ui: { enabled: true, mode: "ssr" } },
    },
    ran: { core: 5 },
    verdict: "partial",
    gated: ["portal-rendering"],
  },
};

const ERRORS = {
  "an unknown profile": {
    env: { IDP_CONTRACT_PROFILES: "core,opps" },
    error: /Unknown profile "opps"\. Known profiles: core, operational, auth-profile, status-profile, ui-profile\./,
    stock: true,
  },
  "an unknown batch": {
    manifest: { capabilityBatches: ["speed"] },
    error: /Unknown batch "speed".*Known batches: auth-hardening, http-discipline, portal-rendering, runtime/,
  },
  "an unknown tag": { args: ["--tags", "@core or @opertional"], error: /Unknown profile, batch or tag "@opertional"/ },
  "a gated profile alone": {
    args: ["--tags", "@ui-profile"],
    error: /Nothing was checked.*IDP_STACK_PATH=\S+ .* --tags @ui-profile/s,
    stock: true,
  },
  "tags that exclude each other": { args: ["--tags", "@core and @operational"], error: /No scenario matches --tags/ },
  "a name that is not claimed": {
    args: ["--name", "HEAD /health"],
    error: /Nothing was checked.*This would run: .* --tags @http-discipline/s,
  },
  "an empty claim": { manifest: { contractProfiles: [] }, error: /Nothing was checked/ },
  "an empty shard": { args: ["--shard", "11/11"], error: /fewer scenarios than shards/ },
  "a shard out of range": { args: ["--shard", "3/2"], error: /--shard must be I\/N/ },
  "a broken tag expression": { args: ["--tags", "@core and"], error: /--tags cannot be read/, stock: true },
  "a broken pattern": { args: ["--name", "("], error: /--name cannot be read/ },
  "a run in which all is skipped": {
    manifest: AUTH,
    env: { OUR_IDP_OAUTH_PROVIDER: "github" },
    args: ["--name", "logout endpoint"],
    error: /Nothing was checked.*never contacted/s,
  },
  "an unknown provider": { env: { OUR_IDP_OAUTH_PROVIDER: "gitlab" }, error: /must be one of none, mock, github/ },
  "a time-out with a unit": {
    env: { IDP_TIMEOUT_MS: "10s" },
    error: /^IDP_TIMEOUT_MS \(in ms\) must be a whole number/,
  },
  "a missing browser": {
    manifest: {},
    env: { IDP_UI_BROWSER_PATH: "/no/such/chrome" },
    error: /IDP_UI_BROWSER_PATH is \/no\/such\/chrome, but/,
  },
  "a browser that is none": {
    manifest: { contractProfiles: ["ui-profile"] },
    env: { IDP_UI_BROWSER_PATH: process.execPath },
    error: /The browser .* did not start/,
  },
};

describe("selection", { concurrency: 2 }, () => {
  for (const [what, row] of Object.entries({ ...RUNS, ...ERRORS })) {
    for (const command of row.stock ? [undefined, cucumber] : [undefined]) {
      test(`${what}${command ? ", through cucumber-js" : ""}`, async (t) => {
        const outcome = await check(t, row, command);
        assert.equal(outcome.stderr, "");
        assert.equal(outcome.code, row.error ? 1 : 0, outcome.stdout);
        assert.equal(outcome.verdict, row.verdict);
        if (row.error) return assert.match(outcome.error, row.error);
        assert.deepEqual(passedByGroup(outcome), row.ran);
        assert.deepEqual(
          outcome.all("contract profile skipped").map(({ profile }) => profile),
          row.gated ?? [],
        );
      });
    }
  }

  test("the result names the batches that apply but were not claimed", async (t) => {
    const outcome = await check(t, {
      manifest: { ...CLAIMS, capabilities: { status: { enabled: true }, auth: { enabled: true } } },
    });
    assert.deepEqual(outcome.lines.at(-1).unclaimedBatches, ["auth-hardening"]);
  });

  test("a feature file and line narrow cucumber-js", async (t) => {
    const outcome = await check(t, { args: ["features/stack/core.feature:11"] }, cucumber);
    assert.deepEqual([outcome.passed, outcome.verdict], [["core:web responds to GET /"], "partial"]);
  });

  test("--parallel gives the same verdict, and --dry-run none", async (t) => {
    const parallel = await check(t, { manifest: AUTH, args: ["--parallel", "2"] }, cucumber);
    assert.deepEqual([parallel.passed.length, parallel.verdict], [10, "conformant"]);
    const dry = await check(t, { args: ["--dry-run"] }, cucumber);
    assert.deepEqual([dry.code, dry.passed], [1, []]);
  });
});
