import { type Action, BasePlugin, type Json } from "./base";

type Properties = { [key: string]: Json | undefined };

export interface CatalogEntryAction extends Action {
  op: "register_catalog_entry";
  params: { properties: Properties };
}

export function catalogEntry(id: string, properties: Properties, dependsOn?: string[]): CatalogEntryAction {
  return {
    op: "register_catalog_entry",
    resource_type: "catalog_entry",
    resource_id: id,
    params: { properties },
    depends_on: dependsOn,
  };
}

/** Publishes a contract's metadata to a catalog. It has no default apply, which could only pretend to have done so. */
export abstract class CatalogAdapter<A extends Action = CatalogEntryAction> extends BasePlugin<A> {
  readonly role: string = "catalog";
}
