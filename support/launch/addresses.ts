import { isIPv6 } from "node:net";
import { type RunCommands, SERVER_TITLES, type ServerName } from "../config/stack-manifest";
import { portVariable, variable, wholeNumber } from "../config/variables";
import { parseCommand } from "./command";
import { claimPort, freePort } from "./ports";

/** The variables that set each server's address. Of two port variables, the first wins. */
export const ADDRESS_VARIABLES = {
  web: { host: "OUR_IDP_WEB_HOST", ports: ["OUR_IDP_PORT", "PORT"] },
  bff: { host: "OUR_IDP_API_HOST", ports: ["OUR_IDP_API_PORT"] },
} as const;

export interface Address {
  /** What the server is told to bind. */
  host: string;
  port: number;
  url: URL;
}

export async function chooseAddress(name: ServerName, run: RunCommands, taken?: Address): Promise<Address> {
  const { host: hostVariable, ports } = ADDRESS_VARIABLES[name];
  const inline = parseCommand(`run.${name}`, run[name], {}).variables;
  const inlineName = ports.find((port) => inline[port]);
  const inlinePort = inlineName && wholeNumber(`${inlineName} in run.${name}`, inline[inlineName] ?? "", 65_535);
  const declared = run[`${name}Port`];
  if (inlinePort && declared && inlinePort !== declared) {
    throw new Error(
      `The ports in stack.json clash: run.${name}Port is ${declared}, but run.${name} sets ${inlineName}=${inlinePort}. Keep one.`,
    );
  }
  const host = variable(hostVariable) ?? (inline[hostVariable] || "127.0.0.1");
  const reachableHost = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host;
  const fixed = portVariable(ports[0]) ?? declared ?? inlinePort;
  if (fixed && fixed === taken?.port)
    throw new Error(`The ports clash: the web server and the BFF are both given ${fixed}.`);
  if (fixed) await claimPort(SERVER_TITLES[name], reachableHost, fixed);
  const port = fixed ?? (await freePort());
  return { host, port, url: new URL(`http://${isIPv6(reachableHost) ? `[${reachableHost}]` : reachableHost}:${port}`) };
}
