import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { CatalogAdapter, type CatalogEntryAction, type Contract, catalogEntry, type PluginOptions } from "stackproof";

/** Keeps a catalog of products and their exposes in one JSON file. */
export class JsonCatalog extends CatalogAdapter {
  readonly name = "json-catalog";
  private readonly file: string;

  constructor({ file = "catalog.json", ...options }: PluginOptions & { file?: string } = {}) {
    super(options);
    this.file = file;
  }

  plan({ id, name, metadata, exposes = [] }: Contract) {
    return [
      catalogEntry(id, { name, owner: metadata?.owner?.team }),
      ...exposes.map(({ exposeId, kind }) => catalogEntry(`${id}/${exposeId}`, { kind }, [id])),
    ];
  }

  apply(entries: CatalogEntryAction[]) {
    const catalog = existsSync(this.file) ? JSON.parse(readFileSync(this.file, "utf8")) : {};
    return this.applyEach(entries, ({ resource_id, params }) => {
      catalog[resource_id] = params.properties;
      writeFileSync(this.file, JSON.stringify(catalog, null, 2));
      return "ok";
    });
  }
}
