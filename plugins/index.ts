// What "stackproof" exports: all that a plugin in TypeScript or JavaScript needs. It must never load Cucumber.
export {
  type Action,
  type ActionResult,
  BasePlugin,
  type Capabilities,
  type ExecutionResult,
  type Json,
  type Logger,
  PluginError,
  type PluginInfo,
  type PluginOptions,
} from "./base";
export { CatalogAdapter, type CatalogEntryAction, catalogEntry } from "./catalog";
export type { Column, Contract, Expose } from "./contract";
export { LOCAL_CONTRACT, MINIMAL_CONTRACT } from "./fixtures";
export { InfraProvider, type ProviderAction } from "./provider";
export {
  CustomScaffold,
  type ScaffoldAction,
  type ScaffoldOptions,
  type WriteFileAction,
  writeFile,
} from "./scaffold";
export { type Finding, type FindingAction, finding, type Severity, Validator } from "./validator";
