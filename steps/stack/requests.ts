import type { ServerName } from "../../support/config/stack-manifest";
import { defineParameterType, When } from "../../world";

defineParameterType({
  name: "server",
  regexp: /web server|BFF/,
  transformer: (name: string): ServerName => (name === "BFF" ? "bff" : "web"),
});

When("I request {string} from the {server}", async function (path: string, server: ServerName) {
  await this.stack.request(server, path);
});

When("I send {word} {string} to the {server}", async function (method: string, path: string, server: ServerName) {
  const { stack } = this;
  await stack.request(server, path, { method });
  // A browser's POST names its origin, and a stack may insist on that. Which of the two is its portal's, it doesn't say.
  for (const { origin } of method === "POST" ? Object.values(stack.shared.urls) : []) {
    if (stack.response.status === 403) await stack.request(server, path, { method, headers: { origin } });
  }
});

When(
  "I request {string} from the {server} {int} times at once",
  async function (path: string, server: ServerName, times: number) {
    const requests = Array.from({ length: times }, () => this.stack.request(server, path));
    // All must end before one may fail the step, since each still has evidence to leave.
    await Promise.allSettled(requests);
    this.stack.responses = await Promise.all(requests);
  },
);
