import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { type TestContext, test } from "node:test";
import { listen } from "./servers.ts";

for (const [name, portVariable] of Object.entries({ web: "OUR_IDP_PORT", bff: "OUR_IDP_API_PORT" })) {
  function start(t: TestContext, port: number) {
    const child = spawn(process.execPath, [`dist/servers/${name}.js`], { env: { [portVariable]: `${port}` } });
    t.after(() => child.kill("SIGKILL"));
    return { child, exit: once(child, "exit") };
  }

  test(`the built ${name} server exits on SIGTERM with a request half sent`, { timeout: 10_000 }, async (t) => {
    const { port, url, stop } = await listen(t, createServer());
    stop();
    const { child, exit } = start(t, port);
    await once(child.stdout, "data");
    connect(port, "127.0.0.1")
      .on("error", () => {})
      .write("GET /health HTTP/1.1\r\n");
    assert.equal((await fetch(`${url}/health`)).status, 200);
    child.kill("SIGTERM");
    assert.deepEqual(await exit, [0, null]);
  });

  test(`the built ${name} server says that its port is taken`, { timeout: 10_000 }, async (t) => {
    const { child, exit } = start(t, (await listen(t, createServer())).port);
    assert.match(await text(child.stderr), /cannot start: .*EADDRINUSE/);
    assert.deepEqual(await exit, [1, null]);
  });
}
