import { randomInt, randomUUID } from "node:crypto";
import { Given, keepSecret, show, Then, When } from "../../world";
import { withoutCredentials } from "../../world/stack/address";
import { splitList } from "../../world/text";

/** Digits stay digits and letters stay hex or not, so that no check of the form alone can turn the value away. */
function lookalike(value: string): string {
  const alphabets = ["0123456789", "abcdef", "ABCDEF", "ghijklmnopqrstuvwxyz", "GHIJKLMNOPQRSTUVWXYZ"];
  const madeUp = value.replace(/%..|./g, (character) => {
    const others = alphabets.find((alphabet) => alphabet.includes(character))?.replace(character, "");
    return others?.charAt(randomInt(others.length)) ?? character;
  });
  return madeUp === value ? randomUUID() : madeUp;
}

When("I start a/another login", async function () {
  await this.stack.signIn.start();
});

Given("the provider has approved a login that I started at {string}", async function (path: string) {
  await this.stack.signIn.start(path);
  await this.stack.signIn.approve();
});

When("the provider approves the same login again, with a new code", async function () {
  await this.stack.signIn.approve();
});

Given("I have signed in", async function () {
  await this.stack.signIn.complete();
});

When("I switch to another browser", function () {
  this.stack.client = this.stack.newClient();
});

When(/^I switch to a copy of my browser from just (before|after) the callback$/, function (moment: "before" | "after") {
  const copy = this.stack.signIn.copies[moment];
  if (!copy) throw new Error('This step needs "I have signed in" before it.');
  this.stack.client = copy;
});

When("I return to {string} with the provider's answer", async function (path: string) {
  await this.stack.signIn.callBack(this.stack.signIn.answer, path);
});

When(/^I return to "(.*)" with the code and (no|a made-up) state$/, async function (path: string, which: string) {
  const query = new URLSearchParams(this.stack.signIn.answer);
  if (which === "no") query.delete("state");
  else query.set("state", lookalike(query.get("state") ?? ""));
  await this.stack.signIn.callBack(query, path);
});

When("I return to {string} with the state and the error {string}", async function (path: string, error: string) {
  const { signIn } = this.stack;
  await signIn.callBack(new URLSearchParams({ error, state: signIn.login.searchParams.get("state") ?? "" }), path);
});

When("I replace the cookie {string} with a made-up value of the same form", function (name: string) {
  const cookie = this.stack.signIn.sentCookie(name);
  cookie.value = lookalike(cookie.value);
  keepSecret(cookie.value);
  this.stack.client.jar.setCookieSync(cookie, withoutCredentials(this.stack.url("bff", "/auth/me")));
});

Then("the response is a redirect", function () {
  void this.stack.response.redirect;
});

Then("the response redirects to the provider's authorization URL", function () {
  this.stack.signIn.providerRedirect(this.stack.response);
});

Then("the redirect has a non-empty {string} parameter", function (name: string) {
  const { response } = this.stack;
  if (response.redirect.searchParams.get(name)) return;
  throw response.broken(`redirects without a ${name}`, {
    expected: `a non-empty ${name} parameter`,
    actual: response.redirect.href,
  });
});

Then("the redirect has the parameter {string} set to {string}", function (name: string, expected: string) {
  const { response } = this.stack;
  const actual = response.redirect.searchParams.get(name) ?? undefined;
  if (actual !== expected)
    throw response.broken(`redirects with the wrong ${name}`, { expected: show(expected), actual: show(actual) });
});

Then("the logins all have different states", function () {
  const { logins } = this.stack.signIn;
  const { size } = new Set(logins.map((login) => login.searchParams.get("state")));
  if (size === logins.length) return;
  throw this.stack.response.broken("repeats a state", {
    expected: `${logins.length} different states`,
    actual: String(size),
  });
});

Then("I am not signed in", async function () {
  const callback = this.stack.response;
  const me = await this.stack.request("bff", "/auth/me");
  if (me.ok)
    throw callback.broken("gave a session", { expected: "401 from /auth/me afterwards", actual: String(me.status) });
  if (me.status !== 401) throw me.wrongStatus("401");
});

Then("my browser would send the cookie {string} to {string}", function (name: string, path: string) {
  this.stack.signIn.sentCookie(name, path);
});

Then("if the response sets the cookie {string}, my browser holds none afterwards", async function (name: string) {
  const { response, client, signIn } = this.stack;
  const { Cookie } = await import("tough-cookie");
  if (!response.headers("set-cookie").some((header) => Cookie.parse(header)?.key === name)) return;
  const held = await client.jar.getCookies(withoutCredentials(response.request.url), { allPaths: true });
  const left = held.find(({ key }) => key === name);
  if (left)
    throw signIn.cookieBroken(`leaves the cookie ${name} in the browser`, `an expired ${name} with Path=${left.path}`);
});

Then("the cookie {string} is HttpOnly", function (name: string) {
  const { signIn } = this.stack;
  if (!signIn.sentCookie(name).httpOnly)
    throw signIn.cookieBroken(`sets ${name} where scripts can read it`, "the attribute HttpOnly");
});

Then("the SameSite of the cookie {string} is one of {string}", function (name: string, list: string) {
  const { signIn } = this.stack;
  if (splitList(list.toLowerCase()).includes(signIn.sentCookie(name).sameSite ?? "")) return;
  throw signIn.cookieBroken(`sets ${name} with the wrong SameSite`, `SameSite is one of ${list}`);
});
