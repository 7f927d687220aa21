import { createHash, randomUUID } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { type Action, BasePlugin, type ExecutionResult, PluginError, type PluginOptions } from "./base";

export interface WriteFileAction extends Action {
  op: "write_file";
  params: { path: string; content_b64: string; mode?: number; sha256?: string; size_bytes?: number };
}

export type ScaffoldAction = WriteFileAction | (Action & { op: "skip" });

export interface ScaffoldOptions extends PluginOptions {
  /** Where apply writes. Without it, the working folder. */
  outputRoot?: string;
}

const digest = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

export function writeFile(path: string, content: string | Uint8Array, mode = 0o644): WriteFileAction {
  const bytes = Buffer.from(content);
  return {
    op: "write_file",
    resource_type: "file",
    resource_id: path,
    params: { path, content_b64: bytes.toString("base64"), mode, sha256: digest(bytes), size_bytes: bytes.length },
  };
}

/** Generates files from a contract. */
export abstract class CustomScaffold extends BasePlugin<ScaffoldAction> {
  readonly role: string = "custom_scaffold";
  readonly outputRoot: string;

  constructor({ outputRoot = ".", ...options }: ScaffoldOptions = {}) {
    super(options);
    this.outputRoot = resolve(outputRoot);
  }

  /** Writes the planned files. An action that would leave the output root fails, and writes nothing. */
  async apply(actions: ScaffoldAction[]): Promise<ExecutionResult> {
    const artifacts: string[] = [];
    const result = await this.applyEach(actions, (action) => {
      if (action.op !== "write_file") return "skipped";
      artifacts.push(write(this.outputRoot, action.params));
      return "ok";
    });
    return { ...result, artifacts };
  }
}

function write(root: string, { path, content_b64, sha256, mode = 0o644 }: WriteFileAction["params"]): string {
  const bytes = Buffer.from(content_b64, "base64");
  if (sha256 && sha256 !== digest(bytes)) throw new PluginError(`The content of ${path} does not match its sha256.`);
  const target = followLinks(resolve(root, path));
  if (!target.startsWith(join(followLinks(root), sep))) throw new PluginError(`${path} is outside the output root.`);
  mkdirSync(dirname(target), { recursive: true });
  // Renaming leaves no half-written file, and writes through no hard link.
  const draft = join(dirname(target), `.${randomUUID()}`);
  try {
    writeFileSync(draft, bytes);
    chmodSync(draft, mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
  return target;
}

/** Where a path really leads, though its end may not exist yet. A link to nowhere throws. */
function followLinks(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  return join(followLinks(dirname(path)), basename(path));
}
