import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Results } from "../../support/report/results";
import { terminal } from "../../support/report/terminal";
import { BROKEN, type Built, check, FAILING } from "./runs";

const ESCAPE = "\u001b";
const CLEAR_LINE = `\r${ESCAPE}[2K`;

let piped: Built;
before(async () => {
  piped = await check(BROKEN, ["--format", "pretty"]);
});

/** What a terminal would have been sent during the same run. */
function onTerminal(variables = {}) {
  Object.assign(process.env, { TERM: "xterm", NO_COLOR: "", FORCE_COLOR: "", ...variables });
  let sent = "";
  const listener = terminal((text) => (sent += text), true);
  const results = new Results();
  for (const line of piped.read("messages.ndjson").trimEnd().split("\n")) {
    const hadRecord = results.record;
    const scenario = results.add(JSON.parse(line));
    if (results.record && !hadRecord) listener.selected(results.record);
    if (scenario) listener.scenario(scenario);
  }
  listener.finished(results);
  return sent;
}

test("results come by profile, then the failures, then the verdict", () => {
  const landmarks = [
    "\nui-profile skipped\n",
    "\ncore\n  ✓ web responds to GET /",
    "\noperational\n",
    "  ✗ web health payload semantics are stable",
    "  ! bff root names the service",
    `\n1) ${FAILING}\n`,
    '│ expected: serviceId is "idp-web"',
    "request:    curl -i",
    `--name '${FAILING}'\n`,
    "│ -wanted\n  │ +given",
    "\nNONCONFORMANT  ",
    " passed, 2 failed, 1 skipped, 1 known to fail, 5 claimed but not run in ",
  ];
  landmarks.reduce((from, landmark) => {
    assert.ok(piped.stdout.includes(landmark, from), `${landmark} is not in its place:\n${piped.stdout}`);
    return piped.stdout.indexOf(landmark, from);
  }, 0);
});

test("a subject's text can neither steer the terminal nor start a line", () => {
  assert.match(piped.stdout, /│ ::error::forged/);
  assert.doesNotMatch(piped.stdout, /^\s*::|(?!\n)\p{Cc}/mu);
});

test("a terminal gets colour, and a progress line that is gone in the end", () => {
  assert.ok(onTerminal().includes(`${ESCAPE}[32m✓`));
  const plain = onTerminal({ NO_COLOR: "1" });
  assert.match(plain, /━+─+ 10 of \d+/);
  const onScreen = plain.split("\n").map((line) => line.split(CLEAR_LINE).at(-1));
  assert.equal(onScreen.join("\n"), piped.stdout);
});

test("a dumb terminal gets what a pipe does", () => {
  assert.equal(onTerminal({ TERM: "dumb" }), piped.stdout);
});
