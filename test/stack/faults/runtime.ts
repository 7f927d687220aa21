import { IMPATIENT } from "../check";
import { command } from "../server/command";

const both = (rule) => ["web server", "BFF"].map((server) => `runtime:the ${server} ${rule}`);
const WEB_HOST = "runtime:OUR_IDP_WEB_HOST sets the address of the web server";
const BFF_HOST = "runtime:OUR_IDP_API_HOST sets the address of the BFF";
const LOOPBACK = both("binds only loopback by default");
const SIGTERM = both("exits on SIGTERM");
const TAKEN = both("exits non-zero when its port is taken");

const quirks = (web, bff) => ({ run: { web: command("web", web), bff: command("bff", bff) }, env: IMPATIENT });

// biome-ignore format: a table reads best with a row to a line
const faults = {
  "SIGTERM is ignored": [quirks("ignores-SIGTERM", "ignores-SIGTERM"), SIGTERM, /still there 5 s after SIGTERM/],
  "PORT wins": [quirks("prefers-PORT", ""), "runtime:OUR_IDP_PORT wins over PORT", /did not listen on 127.0.0.1/],
  "PORT is ignored": [quirks("ignores-PORT", ""), "runtime:PORT alone sets the web port", /with PORT=\d+, the server did not listen/],
  "the BFF's port counts only with a host": [quirks("", "port-needs-host"), ["runtime:OUR_IDP_API_PORT sets the bff port", LOOPBACK[1], SIGTERM[1], TAKEN[1]], /with OUR_IDP_API_PORT=\d+, the server did not/],
  "a host is ignored, or only added": [quirks("ignores-host", "keeps-default-host"), [WEB_HOST, BFF_HOST], /did not listen on 127.0.0.2|also listens on 127.0.0.1/],
  "other addresses are bound by default": [quirks("binds-widely", "binds-widely"), LOOPBACK, /also listens on 127.0.0.2/],
  "a taken port ends in exit 0, or in another port": [quirks("exits-0-when-taken", "moves-when-taken"), TAKEN, /did not report that its port is taken.*(exited with code 0|still running)/s],
};

export const runtime = { groups: ["runtime"], faults };
