import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, posix, win32 } from "node:path";
import { test } from "node:test";
import fc from "fast-check";
import { CustomScaffold, writeFile } from "../../plugins";
import { fileIdentity, whyUnsafe } from "../../world/plugin/paths";
import { root, run, scratch } from "../helpers/run";

const SEEDED = { seed: 20_240_229, numRuns: 3000 };

const anyPath = fc.string({ unit: fc.constantFrom("a", "B", ".", "..", "/", "\\", "C:", " ", "é"), maxLength: 10 });
const names = fc.array(fc.constantFrom("a", "b.md", "a..b", "..a", ".git", "é", "x y"), { minLength: 1 });

class Scaffold extends CustomScaffold {
  name = "sample";
}

test("a path that is called safe stays inside the root, on POSIX and on Windows", () => {
  const staysInside = (system, top, path) => (system.resolve(top, path) + system.sep).startsWith(top + system.sep);
  fc.assert(
    fc.property(anyPath, (path) => {
      fc.pre(!whyUnsafe(path));
      return staysInside(posix, "/top/root", path) && staysInside(win32, "D:\\top\\root", path);
    }),
    SEEDED,
  );
});

test('ordinary names are safe, until a ".." is put among them', () => {
  fc.assert(
    fc.property(names, fc.nat(), fc.constantFrom("/", "\\"), (segments, place, separator) => {
      assert.equal(whyUnsafe(segments.join(separator)), undefined);
      assert.ok(whyUnsafe(segments.toSpliced(place % (segments.length + 1), 0, "..").join(separator)));
    }),
    SEEDED,
  );
});

test("two paths are one file exactly when their names are the same, however they are spelt", () => {
  fc.assert(
    fc.property(names, names, fc.constantFrom("/", "\\", "//", "/./", "./"), (these, those, separator) => {
      const identity = fileIdentity(these.join("/"));
      assert.equal(fileIdentity(`./${these.join(separator)}`.toUpperCase().normalize("NFD")), identity);
      assert.equal(fileIdentity(those.join("/")) === identity, String(these) === String(those));
    }),
    SEEDED,
  );
});

test("the base scaffold never writes outside its root", async () => {
  const top = scratch({ "root/kept": "" });
  const scaffold = new Scaffold({ outputRoot: join(top, "root") });
  const segments = fc.array(fc.constantFrom("a", "..", ".", "root", "root-2"), { minLength: 1, maxLength: 4 });
  // The first name keeps even a broken guard within reach of the scratch folder's clean-up.
  const paths = segments
    .filter((each) => each.filter((name) => name === "..").length <= 2)
    .map((each) => `a/${each.join("/")}`);
  await fc.assert(
    fc.asyncProperty(paths, async (path) => {
      await scaffold.apply([writeFile(path, "x")]);
      assert.deepEqual(readdirSync(top), ["root"]);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});

test("the base scaffold follows no link out of its root, and still writes the other files", async () => {
  const [outside, outputRoot] = [scratch({ secret: "kept" }), scratch()];
  symlinkSync(outside, join(outputRoot, "folder"), "junction");
  symlinkSync(join(outside, "secret"), join(outputRoot, "file"));
  symlinkSync(join(outside, "absent"), join(outputRoot, "dangling"));
  const paths = ["folder/new/a", "file", "dangling", join(outside, "absolute"), "docs/fine"];
  const result = await new Scaffold({ outputRoot }).apply(paths.map((path) => writeFile(path, "new")));
  assert.deepEqual([result.applied, result.failed], [1, 4]);
  assert.deepEqual(readdirSync(outside), ["secret"]);
  assert.equal(readFileSync(join(outside, "secret"), "utf8"), "kept");
  assert.equal(readFileSync(join(outputRoot, "docs/fine"), "utf8"), "new");
});

test("the base classes load no other package", async () => {
  const script =
    'require("stackproof"); Object.keys(require.cache).filter((file) => !/dist.plugins/.test(file)).length';
  assert.equal((await run(process.execPath, ["--print", script], { cwd: root })).stdout.trim(), "0");
});
