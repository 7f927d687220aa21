// Times a scaffold's check by the number of sample contracts, beside the SDK's pytest harness with apply on.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { LOCAL_CONTRACT } from "../plugins";
import { medians, node, peakMemory, root, STACKPROOF } from "./measure";

const SIZES = [2, 200, 2000];
const python = join(root, ".venv", process.platform === "win32" ? "Scripts" : "bin", "python");

const SCAFFOLD = `import json
from fluid_sdk import CustomScaffold, write_file_action

class Docs(CustomScaffold):
    name = "docs"

    def plan(self, contract):
        files = {
            "README.md": f"# {contract['name']}\\n",
            ".github/CODEOWNERS": f"* @{contract['metadata']['owner']['team']}\\n",
            "schemas/exposes.json": json.dumps(contract["exposes"], indent=2),
        }
        return [write_file_action(path=path, content=text.encode()).to_dict() for path, text in files.items()]
`;

const HARNESS = `import json
from pathlib import Path
from fluid_sdk.testing import CustomScaffoldTestHarness
from scaffold import Docs

class TestDocs(CustomScaffoldTestHarness):
    plugin_class = Docs
    skip_apply = False
    sample_contracts = [json.loads(file.read_text()) for file in sorted(Path("contracts").glob("*.json"))]
`;

function project(size: number): string {
  const folder = mkdtempSync(join(tmpdir(), "stackproof-bench-"));
  mkdirSync(join(folder, "contracts"));
  for (let index = 0; index < size; index++) {
    const contract = { ...LOCAL_CONTRACT, id: `product-${index}`, name: `Product ${index}` };
    writeFileSync(join(folder, "contracts", `${index}.json`), JSON.stringify(contract));
  }
  const manifest = { plugin_class: "scaffold:Docs", sample_contracts: ["contracts/*.json"] };
  writeFileSync(join(folder, "plugin.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "scaffold.py"), SCAFFOLD);
  writeFileSync(join(folder, "test_scaffold.py"), HARNESS);
  return folder;
}

async function main(): Promise<void> {
  const rows = [];
  for (const contracts of SIZES) {
    const cwd = project(contracts);
    const check = [STACKPROOF, "plugin", cwd, "--python", python];
    const [ours = 0, theirs = 0] = await medians(
      () => node(check),
      () => promisify(execFile)(python, ["-m", "pytest", "-q"], { cwd }),
    );
    const ratio = Number((theirs / ours).toFixed(2));
    rows.push({
      contracts,
      "stackproof (ms)": ours,
      "pytest (ms)": theirs,
      ratio,
      "peak (MB)": await peakMemory(check),
    });
    rmSync(cwd, { recursive: true });
  }
  console.log("A Python scaffold that writes three files for each contract");
  console.table(rows);
}

void main();
