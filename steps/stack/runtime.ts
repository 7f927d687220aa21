import type { ServerName } from "../../support/config/stack-manifest";
import { Given, Then, When } from "../../world";
import { isListening } from "../../world/stack/ports";
import { eventually } from "../../world/wait";

/** These steps have deadlines of their own, which grow with the stack's start-up time. */
const UNTIMED = { timeout: -1 };

Given("port {word} is taken", async function (letter: string) {
  await this.stack.trial.take(letter);
});

When("I start the {server} with {string}", UNTIMED, async function (server: ServerName, assignments: string) {
  await this.stack.trial.start(server, assignments);
});

Then("it answers on {word}, port {word}", UNTIMED, async function (host: string, letter: string) {
  const { trial, client } = this.stack;
  const port = await trial.port(letter);
  await eventually(trial.launcher.patienceMs, async () => trial.server.ending !== undefined || isListening(host, port));
  if (!(await isListening(host, port)))
    throw trial.broken(`did not listen on ${host}:${port}`, `an answer on ${host}:${port}`);
  this.stack.responses = [await client.request("GET", new URL(`http://${host}:${port}/health`))];
});

Then("nothing listens on {word}, port {word}", async function (host: string, letter: string) {
  const port = await this.stack.trial.port(letter);
  if (!(await isListening(host, port))) return;
  throw this.stack.trial.broken(`also listens on ${host}:${port}`, "a refused connection", "an accepted one");
});

Then("it exits within {int} seconds of SIGTERM", async function (seconds: number) {
  const { trial, response } = this.stack;
  const { hostname, port } = response.request.url;
  await trial.server.terminate();
  const isGone = async () => trial.server.ending !== undefined && !(await isListening(hostname, Number(port)));
  if (await eventually(seconds * 1000, isGone)) return;
  throw trial.broken(`was still there ${seconds} s after SIGTERM`, "an exit", "a running process");
});

Then("it exits with a code other than 0", UNTIMED, async function () {
  const { trial } = this.stack;
  await eventually(trial.launcher.patienceMs, () => trial.server.ending !== undefined);
  if (!trial.server.ending)
    throw trial.broken("did not report that its port is taken", "an exit with a code other than 0");
});
