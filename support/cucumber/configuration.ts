import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { IConfiguration } from "@cucumber/cucumber/api";
import { type Options, ownFolder } from "../config/options";
import { packageFile } from "../package";

/** Cucumber reads every path as a glob, in which only brackets escape. */
const literally = (path: string) => path.replace(/[*?[\]()]/g, "[$&]");
const moduleUrl = (name: string) => pathToFileURL(require.resolve(name)).href;

/** The one configuration, for stock cucumber-js and for the stackproof command. */
export function configuration(options: Options): Partial<IConfiguration> {
  const own = ownFolder(options);
  const folders = [packageFile("features", options.kind), ...(own ? [join(own, "features")] : [])];
  return {
    paths: folders.map((folder) => `${literally(folder)}/**/*.feature`),
    require: [literally(require.resolve("./support-code"))],
    plugin: [moduleUrl("./load-plugin")],
    format: [[moduleUrl("./load-console")]],
  };
}
