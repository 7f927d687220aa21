import { fileURLToPath } from "node:url";
import { bffAddress, originOf, webAddress } from "../common/environment.ts";
import { serve } from "../common/serve.ts";
import { createWebServer } from "./server.ts";

await serve("idp-web", async () => ({
  address: webAddress(process.env),
  server: createWebServer({
    portalFolder: fileURLToPath(new URL("../portal", import.meta.url)),
    bffOrigin: originOf(bffAddress(process.env)),
  }),
}));
