import { type Action, BasePlugin } from "./base";

export interface ProviderAction extends Action {
  resource_type: string;
}

/** Provisions what a contract needs. It has no default apply, which could only pretend to have done so. */
export abstract class InfraProvider<A extends ProviderAction = ProviderAction> extends BasePlugin<A> {
  readonly role: string = "provider";
}
