import { type Manifest, readManifest } from "./manifest";
import { manifestFile, type Options } from "./options";

export type ServerName = "web" | "bff";

export const SERVER_NAMES: ServerName[] = ["web", "bff"];
export const SERVER_TITLES: Record<ServerName, string> = { web: "web server", bff: "BFF server" };

interface Capability {
  enabled: boolean;
  [field: string]: unknown;
}

export interface Capabilities {
  status: Capability;
  auth: Capability;
  ui: Capability & { mode: unknown };
  [capability: string]: unknown;
}

export interface RunCommands {
  web: string;
  bff: string;
  webPort?: number;
  bffPort?: number;
}

export interface StackManifest extends Manifest {
  language?: string;
  framework?: string;
  interface?: string;
  contractProfiles?: string[];
  capabilities: Partial<Capabilities>;
  run?: RunCommands;
}

export function readStackManifest(options: Options): StackManifest | undefined {
  if (!options.target) return undefined;
  const file = manifestFile(options);
  if (!file)
    throw new Error(
      `The stack path "${options.target}" is not a folder with a stack.json. It is read from ${process.cwd()}.`,
    );
  return readManifest<StackManifest>("stack", file);
}

export function capabilitiesOf(manifest: StackManifest | undefined): Capabilities {
  const { status, auth, ui, ...others } = manifest?.capabilities ?? {};
  return {
    ...others,
    status: { enabled: false, ...status },
    auth: { enabled: false, ...auth },
    ui: { enabled: false, ...ui, mode: ui?.mode ?? "spa" },
  };
}
