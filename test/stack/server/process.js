// A server for the runtime batch, in plain JavaScript so that it starts at once: node process.js web|bff [quirk...]
const { spawn } = require("node:child_process");
const { createServer } = require("node:http");

const [name, ...quirks] = process.argv.slice(2);
const has = (quirk) => quirks.includes(quirk);
const { OUR_IDP_PORT, PORT, OUR_IDP_API_PORT, OUR_IDP_WEB_HOST, OUR_IDP_API_HOST } = process.env;

function serve() {
  const ports = name === "bff" ? [OUR_IDP_API_PORT] : [OUR_IDP_PORT, has("ignores-PORT") ? undefined : PORT];
  const wantedPort = (has("prefers-PORT") ? ports.reverse() : ports).find(Boolean) ?? 0;
  const wantedHost = name === "bff" ? OUR_IDP_API_HOST : OUR_IDP_WEB_HOST;
  const port = has("port-needs-host") && !wantedHost ? 0 : wantedPort;
  const host = (!has("ignores-host") && wantedHost) || "127.0.0.1";
  const listen = (...address) => createServer((_request, response) => response.end("{}")).listen(...address);

  // A second loopback address stands in for all addresses, so that the tests keep off the network.
  if (has("binds-widely") && !wantedHost) listen(port, "127.0.0.2").on("error", () => {});
  if (has("keeps-default-host") && host !== "127.0.0.1") listen(port, "127.0.0.1");
  listen(port, host).on("error", (error) => {
    console.error(error.message);
    if (has("moves-when-taken")) listen(0, host);
    else process.exit(has("exits-0-when-taken") ? 0 : 1);
  });
  // Only without a host, as its scenario starts it, since each such server costs a wait for SIGKILL.
  if (has("ignores-SIGTERM") && !wantedHost) process.on("SIGTERM", () => {});
  if (has("drains")) process.on("SIGTERM", () => setTimeout(process.exit, 1000));
}

if (has("wrapped")) {
  const child = spawn(process.execPath, [__filename, name], { stdio: "inherit" });
  child.on("exit", (code) => process.exit(code ?? 1));
} else {
  setTimeout(serve, has("starts-slowly") ? 300 : 0);
}
