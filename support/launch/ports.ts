import { createSocket } from "node:dgram";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { canBind, isListening, occupy } from "../../world/stack/ports";

/**
 * Between the choice of a port and a server's binding it, another run could choose the same. So each run holds the
 * UDP port of that number until it ends, as a lock that no server is troubled by and that no crash leaves behind.
 */
async function lock(port: number): Promise<boolean> {
  const socket = createSocket("udp4").bind(port, "127.0.0.1").unref();
  return once(socket, "listening").then(
    () => true,
    () => !socket.close(),
  );
}

export async function freePort(): Promise<number> {
  const listener = await occupy("127.0.0.1", 0);
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return (await lock(port)) ? port : freePort();
}

export async function claimPort(title: string, host: string, port: number): Promise<void> {
  if (!(await isListening(host, port)) && (await canBind(host, port)) && (await lock(port))) return;
  throw new Error(
    `Port ${port} for the ${title} is already taken on ${host}, so what answers there would not be this stack.\n` +
      "Stop what uses it, or choose another port. To check a stack that is running already, leave out --start.",
  );
}
