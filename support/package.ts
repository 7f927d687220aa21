import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Node resolves a package's own name, so this holds for the sources and for dist/ alike. */
const manifest = require.resolve("stackproof/package.json");

export const suiteVersion: string = JSON.parse(readFileSync(manifest, "utf8")).version;

export function packageFile(...parts: string[]): string {
  return join(dirname(manifest), ...parts);
}
