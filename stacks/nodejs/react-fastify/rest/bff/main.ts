import { bffAddress } from "../common/environment.ts";
import { serve } from "../common/serve.ts";
import { createBff } from "./app.ts";

await serve("idp-bff", async () => ({
  address: bffAddress(process.env),
  server: (await createBff(process.env)).server,
}));
