// Playwright takes longer to load than Cucumber does. In a thread of its own, the two load at once.
import { setFlagsFromString } from "node:v8";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { expose, wrap } from "comlink";
import type { RendererSettings, Rendering } from "./renderer";

const endpoint: typeof import("comlink/dist/umd/node-adapter").default = require("comlink/dist/umd/node-adapter");

export function rendererInThread(settings: RendererSettings): Rendering {
  // With the browser beside them, two threads fill a small machine, and a run this short never repays optimised code.
  setFlagsFromString("--no-turbofan --liftoff-only");
  const worker = new Worker(__filename, { workerData: settings });
  const renderer = wrap<Rendering>(endpoint(worker));
  const close = () => renderer.close().then(() => worker.unref());
  return new Proxy(renderer, {
    get: (_target, name: keyof Rendering) => (name === "close" ? close : renderer[name]),
  }) as Rendering;
}

if (!isMainThread && parentPort && require.main === module) {
  require("playwright-core");
  const { Renderer } = require("./renderer") as typeof import("./renderer");
  expose(new Renderer(workerData), endpoint(parentPort));
}
