import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative, sep } from "node:path";

export interface Entry {
  kind: "file" | "folder" | "link or device";
  mode: number;
  content?: Buffer;
}

/** All that a folder holds, by absolute path. */
export type Snapshot = Map<string, Entry>;

export interface Change {
  path: string;
  verb: "created" | "changed" | "removed";
  before?: Entry;
  after?: Entry;
}

/** A folder that a plugin may write in. It works two levels down, so that a stray "../.." still lands where it is seen. */
export class Scratch {
  private readonly base = realpathSync(mkdtempSync(join(tmpdir(), "stackproof-")));
  private readonly top = join(this.base, "watched");
  private discarded = 0;
  readonly working: string;

  constructor(name: string) {
    this.working = this.newFolder(name);
  }

  newFolder(name: string): string {
    const folder = join(this.top, "scratch", name);
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  snapshot(): Snapshot {
    const found: Snapshot = new Map();
    const visit = (folder: string) => {
      for (const name of readdirSync(folder)) {
        const path = folder + sep + name;
        const stats = lstatSync(path, { throwIfNoEntry: false });
        if (!stats) continue;
        const kind = stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "link or device";
        found.set(path, { kind, mode: stats.mode, content: kind === "file" ? readFileSync(path) : undefined });
        if (kind === "folder") visit(path);
      }
    };
    visit(this.top);
    return found;
  }

  /** The folder is out of sight at once. Deleting waits on the disk, so that goes on beside the next experiment. */
  discard(folder: string): void {
    const bin = join(this.base, `discarded-${++this.discarded}`);
    if (existsSync(folder)) renameSync(folder, bin);
    rm(bin, { recursive: true }).catch(() => undefined);
  }

  remove(): void {
    rmSync(this.base, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function changesBetween(earlier: Snapshot, later: Snapshot): Change[] {
  return [...new Set([...earlier.keys(), ...later.keys()])].flatMap((path): Change[] => {
    const [before, after] = [earlier.get(path), later.get(path)];
    if (!before || !after) return [{ path, verb: after ? "created" : "removed", before, after }];
    const isSame = before.mode === after.mode && (!before.content || after.content?.equals(before.content));
    return isSame ? [] : [{ path, verb: "changed", before, after }];
  });
}

/** The first few changes, a line each, with their paths as seen from a folder. */
export function listChanges(changes: Change[], folder: string): string {
  const lines = changes.slice(0, 10).map(({ verb, path }) => `${verb} ${relative(folder, path)}`);
  return [...lines, ...(changes.length > lines.length ? [`and ${changes.length - lines.length} more`] : [])].join("\n");
}

export function isWithin(folder: string, path: string): boolean {
  return (path + sep).startsWith(folder + sep);
}
