import { existsSync, readFileSync } from "node:fs";
import { Renderer, type RendererSettings, type Rendering } from "../../world/stack/browser/renderer";
import { type Options, ownStepsFolder } from "../config/options";
import { packageFile } from "../package";
import type { Claims } from "./subject";

/** A guess, made before the features are parsed. A wrong one costs time, and changes no result. */
function expectsPages({ narrowing }: Options, { profiles = [], batches }: Claims): boolean {
  const groups = narrowing?.tags?.match(/(?<=(?<!not )@)[\w-]+/g) ?? [...profiles, ...batches];
  const features = groups.map((group) => packageFile("features/stack", `${group}.feature`));
  return features.some((file) => existsSync(file) && readFileSync(file, "utf8").includes("@browser"));
}

/** In a thread where that pays. The user's own steps need Playwright in theirs, and ts-node would load twice. */
export function createRenderer(options: Options, claims: Claims, settings: RendererSettings): Rendering {
  const isOursAlone = options.narrowing && !ownStepsFolder(options);
  if (!isOursAlone || !expectsPages(options, claims)) return new Renderer(settings);
  const thread = require("../../world/stack/browser/thread") as typeof import("../../world/stack/browser/thread");
  return thread.rendererInThread(settings);
}
