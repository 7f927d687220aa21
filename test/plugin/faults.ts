import assert from "node:assert/strict";
import { check, failureText, fixture } from "./helpers";

const LIST = "plugin:plan returns a list of actions";
const PLAIN = "plugin:a plan is plain JSON";
const SECOND_CALL = "plugin:a plan is the same on a second call";
const FRESH = "plugin:a plan is the same on a fresh instance";
const ORDER = "plugin:a plan is the same after other contracts";
const ELSEWHERE = "plugin:a plan is the same in another process";
const RESULT = "plugin:apply returns an execution result";
const ACCOUNTS = "plugin:apply accounts for every action";
const PATHS = "custom-scaffold:paths stay inside the output root";
const FILES = "custom-scaffold:apply writes exactly the planned files";
const SECOND_APPLY = "custom-scaffold:a second apply changes nothing";

const AWKWARDNESS = ["non-ASCII text", "no optional sections", "path-like names"];
const awkward = (verb, kinds = AWKWARDNESS) => kinds.map((kind) => `awkward-contracts:${verb} a contract with ${kind}`);
const WITH_AWKWARD = ["--tags", "@plugin or @custom-scaffold or @awkward-contracts"];
const IMPATIENT = ["--timeout", "1500"];

/** Each row: a class in fixtures/faulty.py, the scenarios that it fails, what the failure says, and flags. */
export const PYTHON_FAULTS = [
  [
    "NoBase",
    ["plugin:the class extends BasePlugin", "provider:the class extends InfraProvider"],
    /NoBase does not extend the SDK's BasePlugin/,
  ],
  ["Abstract", ["plugin:the constructor accepts init_kwargs"], /abstract class Abstract/],
  ["NoLogger", ["plugin:a logger is set after construction"], /has no logger/],
  ["NameWithNewline", ["plugin:the name is an identifier"], /"sample\\n"/],
  ["ReservedName", ["plugin:the name is not reserved"], /"default"/],
  ["NoRole", ["plugin:a role is declared"], /declares no role/],
  ["ProviderInNameOnly", ["provider:the class extends InfraProvider"], /does not extend the SDK's InfraProvider/],
  ["CapabilityIsText", ["plugin:capabilities are declared as booleans"], /no boolean in "render"/],
  ["OtherNameInInfo", ["plugin:the plugin info carries the name"], /expected: "sample"\nactual: +"other"/],
  ["Generator", [LIST], /returned a value of type generator, not a list/],
  ["RaisesOnEmptyExposes", [LIST], /MINIMAL_CONTRACT raised.*\nTraceback.*\n.*faulty\.py", line \d+, in plan/],
  ["Hangs", [LIST], /did not return within 1500 ms.*faulty\.py", line \d+ in plan/s, IMPATIENT],
  ["Exits", [LIST], /in plan.*SystemExit: 0/s],
  ["ExitsAtOnce", [LIST], /exited with code 0.*faulty\.py", line \d+ in plan/s],
  ["Crashes", [LIST], /faulty\.py", line \d+,? in plan/],
  ["NotANumber", [PLAIN], /at params\.limits\[1\].*NaN/s],
  ["HoldsBytes", [PLAIN], /at params\.key.*type bytes/s],
  ["EmptyOp", ["plugin:every action has an op"], /action 1 \("orders"\) has a wrong op/],
  ["NumberForId", ["plugin:every action has a resource id"], /actual: +7/],
  ["RepeatedId", ["plugin:resource ids are unique"], /action 2 \("orders"\) has the resource_id of action 1/],
  ["UnknownDependency", ["plugin:dependencies are in the plan"], /actual: +"dataset"/],
  ["Random", [SECOND_CALL, FRESH, ORDER, ELSEWHERE], /^- +"salt".*\n\+ +"salt"/m],
  ["StampsUtcSecond", [SECOND_CALL, FRESH, ORDER, ELSEWHERE], /^- +"at"/m],
  ["SkipsWhatItJustPlanned", [SECOND_CALL], /For MINIMAL_CONTRACT, the plan is different on a second call/],
  ["CountsInstances", [FRESH], /"instance": 2/],
  ["CachesOnClass", [ORDER], /reverse order/],
  ["CachesOnClass", [ORDER], /after other contracts/, ["--contract", "LOCAL_CONTRACT"]],
  ["ReusesItsList", [ORDER], /changed the plan that had been returned/],
  ["HashOrder", [ELSEWHERE], /PYTHONHASHSEED/],
  ["StampsDate", [ELSEWHERE], /Etc\/GMT-14/],
  ["NamesWorkingFolder", [ELSEWHERE], /"project": "elsewhere"/],
  ["ChangesContract", ["plugin:planning leaves the contract unchanged"], /^\+ +"layer": "bronze"/m],
  ["WritesWhilePlanning", ["plugin:planning writes no files"], /created plan\.cache/],
  ["ReturnsDict", [RESULT], /type dict/],
  ["DropsAnAction", [ACCOUNTS], /not one for each action/],
  ["OverstatesCount", [ACCOUNTS], /applied = 2, failed = 0/, ["--apply"]],
  ["ProviderWithOtherRole", ["provider:the role is provider"], /actual: +"catalog"/],
  ["NoResourceType", ["provider:every action has a resource type"], /wrong resource_type/],
  [
    "Catalog",
    ["provider:the role is provider", "provider:the class extends InfraProvider"],
    /subclass of CatalogAdapter/,
    ["--role", "provider"],
  ],
  [
    "Provider",
    ["catalog:the role is catalog", "catalog:the class extends CatalogAdapter"],
    /subclass of InfraProvider/,
    ["--role", "catalog"],
  ],
  [
    // Its apply is wrong too, but a claimed role must not make a provider's apply run.
    "OverstatesCount",
    ["validator:the role is validator", "validator:the class extends Validator"],
    /does not extend the SDK's Validator/,
    ["--role", "validator"],
  ],
  [
    "Provider",
    [
      "custom-scaffold:the role is custom_scaffold",
      "custom-scaffold:the class extends CustomScaffold",
      "custom-scaffold:every action is write_file or skip",
    ],
    /does not extend the SDK's CustomScaffold/,
    ["--role", "custom-scaffold"],
  ],
  ["UnknownSeverity", ["validator:every finding has a known severity"], /"fatal"/],
  ["NeverFails", ["validator:failed counts the error and critical findings"], /expected: failed = 2/],
  ["ScaffoldWithOtherRole", ["custom-scaffold:the role is custom_scaffold"], /"validator"/],
  ["OtherOp", ["custom-scaffold:every action is write_file or skip"], /"delete_file"/],
  ["NoPath", ["custom-scaffold:every file has a path", FILES, SECOND_APPLY], /wrong params\.path/],
  ["WrappedBase64", ["custom-scaffold:every file has its content in strict base64"], /no strict base64/],
  ["WrongSize", ["custom-scaffold:a checksum or size describes the content"], /wrong size_bytes/],
  ["WindowsTraversal", [PATHS], /has a "\.\." segment/],
  ["UnsafeOnceItHasARoot", [RESULT], /has the unsafe path "\.\.\/README\.md"/],
  ["OneFileTwice", ["custom-scaffold:no two paths name the same file"], /"docs\/a.md" and ".\/docs\/\/a.md"/],
  ["WritesExtraFile", [FILES], /^\+\.lock$/m],
  ["WritesOtherBytes", [FILES], /^-hello\n\+hello\\r$/m],
  ["WritesNothing", [FILES], /^-README\.md$/m],
  ["WritesOutside", ["custom-scaffold:apply writes nothing outside the output root"], /created \.\..backup\.md/],
  ["Appends", [SECOND_APPLY], /changed README\.md.*\+hello/s],
  ["FailsOnExistingFiles", [SECOND_APPLY], /a second apply\(\) reports a failure/],
  ["RefusesOutputRoot", [RESULT], /The constructor, given output_root, raised/],
  ["IgnoresOutputRoot", [RESULT], /ignores the output root/],
  [
    "Unprepared",
    [...awkward("plans", AWKWARDNESS.slice(0, 2)), ...awkward("scaffolds", AWKWARDNESS.slice(2))],
    /UnicodeEncodeError.*KeyError: 'exposes'.*"\.\.\/\.\.\/boardings\.md"/s,
    WITH_AWKWARD,
  ],
  ["CrashesOnPathNames", awkward("plans", AWKWARDNESS.slice(2)), /AttributeError/, WITH_AWKWARD],
  [
    "BreaksOnAwkwardInput",
    ["plans", "applies", "scaffolds"].flatMap((verb) => awkward(verb)),
    /For awkward\/bare\.fluid\.yaml/,
    WITH_AWKWARD,
  ],
];

/** The same, for fixtures/faulty.mjs. */
export const NODE_FAULTS = [
  [
    "NoBase",
    [
      "plugin:the class extends BasePlugin",
      "plugin:a logger is set after construction",
      "plugin:the name is an identifier",
      "plugin:a role is declared",
      "plugin:capabilities are declared as booleans",
      "plugin:the plugin info carries the name",
    ],
    /no boolean in "apply"/,
  ],
  ["ThrowsInConstructor", ["plugin:the constructor accepts init_kwargs"], /no credentials\n +at .*faulty\.mjs:\d+/],
  ["Rejects", [LIST], /MINIMAL_CONTRACT raised.*TypeError.*faulty\.mjs:\d+/s],
  ["Spins", [LIST], /did not return within 1500 ms.*faulty\.mjs:\d+/s, IMPATIENT],
  ["Exits", [LIST], /exited with code 0.*faulty\.mjs:\d+/s],
  ["HoldsMap", [PLAIN], /at params\.labels.*type Map/s],
  ["StampsDate", [ELSEWHERE], /Etc\/GMT-14/],
  ["CachesInModule", [ORDER], /reverse order/],
  ["SortsContractInPlace", ["plugin:planning leaves the contract unchanged"], /For LOCAL_CONTRACT/],
  ["WritesWhilePlanning", ["plugin:planning writes no files"], /created plan\.cache/],
  ["AbsolutePath", [PATHS], /starts with a Windows drive/],
  ["Appends", [SECOND_APPLY], /changed README\.md/],
  ["ReturnsNothing", [RESULT], /actual: +undefined/],
];

export async function assertCaught(file, [name, scenarios, message, flags = []]) {
  const outcome = await check([`${fixture(file)}:${name}`, ...flags]);
  assert.deepEqual(outcome.failed, scenarios, outcome.error ?? failureText(outcome));
  assert.match(failureText(outcome), message);
  assert.equal(outcome.verdict, "nonconformant");
  assert.equal(outcome.code, 1);
}
