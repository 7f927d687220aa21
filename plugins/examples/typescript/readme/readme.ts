import { type Contract, CustomScaffold, type Expose, writeFile } from "stackproof";

/** Writes a README that tells a product's consumers who owns it and what it exposes. */
export class ReadmeScaffold extends CustomScaffold {
  readonly name = "readme";

  plan({ id, name = id, description, metadata, exposes = [] }: Contract) {
    const owner = metadata?.owner?.team;
    const sections = [`# ${name}`, description, owner && `Owned by ${owner}.`, ...exposes.map(describe)];
    return [writeFile("README.md", `${sections.filter(Boolean).join("\n\n")}\n`)];
  }
}

function describe({ exposeId, contract }: Expose): string {
  const rows = (contract?.schema ?? []).map(({ name, type }) => `| ${name} | ${type} |`);
  return [`## ${exposeId}`, "", "| Column | Type |", "|---|---|", ...rows].join("\n");
}
