import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import fc from "fast-check";
import { createSieve } from "../../support/config/narrowing";
import { select } from "../../support/config/selection";
import { keepSecret, mask, maskHeader } from "../../world/secrets";
import { join } from "../../world/stack/address";
import { harmless, shellWord } from "../../world/text";

const holds = (...property) => fc.assert(fc.property(...property), { seed: 20_270_102, numRuns: 300 });
const segment = fc.stringMatching(/^[a-z0-9_~-]{1,8}$/);
const slashes = fc.constantFrom("", "/", "//");
const token = fc.stringMatching(/^[A-Za-z0-9._~+/=-]{12,40}$/);

test("a joined URL keeps the origin, the credentials and the prefix, with single slashes", () => {
  holds(fc.array(segment), slashes, slashes, fc.array(segment), (prefix, trailing, leading, path) => {
    const url = join(
      new URL(`https://me:pw@idp.example:8443/${prefix.join("/")}${trailing}`),
      `${leading}${path.join("/")}?a=/b`,
    );
    const expected = `${["", ...prefix].join("/")}/${path.join("/")}`;
    assert.equal(url.href, `https://me:pw@idp.example:8443${expected}?a=/b`);
  });
});

test("no path leads a joined URL to another origin", () => {
  holds(
    fc.oneof(fc.string(), fc.webUrl(), fc.constantFrom("//evil.example", "\\\\evil.example", "@evil.example")),
    (path) => {
      assert.equal(join(new URL("http://idp.example"), path).origin, "http://idp.example");
    },
  );
});

const GROUPS = ["a", "b", "c", "d"];
const SPECIFICATION = GROUPS.flatMap((group) =>
  [1, 2, 3].map((number) => {
    const tags = [`@${group}`, `@needs-${group}`];
    const document = { feature: { tags: tags.map((name) => ({ name })) } };
    return {
      pickle: { id: group + number, name: `${number}` },
      document,
      name: `${group}:${number}`,
      group,
      kind: "profile",
      tags,
      since: `1.${number}`,
    };
  }),
);

/** A tag expression, with what it means and the groups that it asks for. */
const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...GROUPS).map((name) => ({ text: `@${name}`, accepts: (group) => group === name, asks: [name] })),
    tie("expression").map((inner) => ({
      text: `not (${inner.text})`,
      accepts: (group) => !inner.accepts(group),
      asks: [],
    })),
    fc.tuple(tie("expression"), fc.constantFrom("and", "or"), tie("expression")).map(([left, operator, right]) => ({
      text: `(${left.text}) ${operator} (${right.text})`,
      accepts: (group) => [left, right][operator === "and" ? "every" : "some"]((side) => side.accepts(group)),
      asks: [...left.asks, ...right.asks],
    })),
  ),
}));

test("the shards of a run divide exactly what is claimed or asked for, ungated, in the pinned version and matched", () => {
  const some = fc.subarray(GROUPS);
  holds(
    some,
    some,
    expression,
    fc.integer({ min: 1, max: 3 }),
    fc.integer({ min: 1, max: 5 }),
    (profiles, gated, tags, minor, total) => {
      const subject = {
        identity: { kind: "stack" },
        claims: { profiles, batches: [], contractVersion: `1.${minor}`, knownFailures: {}, skips: {} },
        unmet: (tag) => (gated.some((group) => tag === `@needs-${group}`) ? { reason: "gated" } : undefined),
      };
      const shards = Array.from({ length: total }, (_, index) => {
        const sieve = createSieve({ tags: tags.text, names: [], places: [], shard: `${index + 1}/${total}` });
        return select(SPECIFICATION, subject, sieve).chosen.map(({ name }) => name);
      });
      const expected = SPECIFICATION.filter(
        ({ group, pickle }) =>
          [...profiles, ...tags.asks].includes(group) &&
          !gated.includes(group) &&
          tags.accepts(group) &&
          pickle.name <= minor,
      );
      assert.deepEqual(
        shards.flat().sort(),
        expected.map(({ name }) => name),
      );
      assert.ok(shards[0].length - shards.at(-1).length <= 1);
    },
  );
});

test("a secret is masked by its place, before it is known", () => {
  holds(token, fc.constantFrom("code", "state", "access_token", "client_secret", "api_key"), (secret, name) => {
    const escaped = encodeURIComponent(secret);
    assert.equal(
      mask(`see http://me:${escaped}@idp.example/back?x=1&${name}=${escaped}&y=2`),
      `see http://***@idp.example/back?x=1&${name}=***&y=2`,
    );
    assert.equal(mask(JSON.stringify({ id_token: secret, login: "me" })), '{"id_token":"***","login":"me"}');
    assert.equal(maskHeader("set-cookie", `id=${secret}; Path=/; HttpOnly`), "id=***; Path=/; HttpOnly");
    assert.equal(maskHeader("cookie", `a=${secret}; b=1`), "a=***; b=***");
  });
});

test("a known secret is masked wherever it stands, however it is spelled, and across a cut", () => {
  holds(token, fc.lorem(), fc.nat(60), (secret, words, limit) => {
    keepSecret(secret);
    for (const spelling of [secret, encodeURIComponent(secret)]) {
      assert.equal(mask(`${words} ${spelling} ${words}`), `${words} *** ${words}`);
      assert.ok(!harmless(`(${spelling})`, limit).includes(spelling.slice(0, 6)));
    }
  });
});

test("harmless text has no control characters, and a shell word means itself", {
  skip: process.platform === "win32",
}, () => {
  const texts = fc
    .sample(fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "binary-ascii" })), { seed: 1, numRuns: 200 })
    .map((text) => harmless(text));
  for (const text of texts) assert.doesNotMatch(text, /(?![\n\t])\p{Cc}/u);
  const echoed = execFileSync("sh", ["-c", `printf '%s\\0' ${texts.map(shellWord).join(" ")}`], { encoding: "utf8" });
  assert.deepEqual(echoed.split("\0").slice(0, -1), texts);
});
