import { once } from "node:events";
import type { Server } from "node:http";
import { type Address, originOf } from "./environment.ts";

const SHUTDOWN_GRACE_MS = 250;

/** Runs a server as the whole process: until a signal comes, or with exit code 1 if it cannot start. */
export async function serve(name: string, create: () => Promise<{ server: Server; address: Address }>): Promise<void> {
  try {
    const { server, address } = await create();
    process.once("SIGTERM", () => shutDown(server));
    process.once("SIGINT", () => shutDown(server));
    await once(server.listen(address), "listening");
    console.log(`${name} is listening on ${originOf(address)}`);
  } catch (error) {
    console.error(`${name} cannot start: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}

function shutDown(server: Server): void {
  server.close(() => process.exit());
  // A client that holds its connection open must not hold the process.
  setTimeout(() => process.exit(), SHUTDOWN_GRACE_MS);
}
