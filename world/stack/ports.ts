import { once } from "node:events";
import { connect, createServer, type Server } from "node:net";

export function isListening(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: 1000 });
    const settle = (listening: boolean) => () => {
      socket.destroy();
      resolve(listening);
    };
    // A socket can meet itself when the system picks the probed port as its own.
    socket.on("connect", () => settle(socket.localPort !== port)());
    socket.on("error", settle(false)).on("timeout", settle(false));
  });
}

/** Holds a port, and answers nobody. Rejects if the port is taken or the address is not this machine's. */
export async function occupy(host: string, port: number): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).listen({ host, port });
  await once(server, "listening");
  return server;
}

export async function canBind(host: string, port: number): Promise<boolean> {
  const server = await occupy(host, port).catch(() => undefined);
  if (server) await once(server.close(), "close");
  return server !== undefined;
}
