import type { Cookie } from "tough-cookie";
import type { RuleBroken } from "../rule";
import { maskHeader } from "../secrets";
import { withoutCredentials } from "./address";
import type { Client } from "./client";
import type { Reply } from "./reply";
import type { StackScene } from "./scene";

const CALLBACK_PATH = "/auth/callback";
const SESSION_COOKIE = "idp_session";

/** The legs of the authorization code grant, as a browser walks them. */
export class SignIn {
  /** Where each login of this scenario sent the browser. */
  readonly logins: URL[] = [];
  /** The query with which the provider last sent the browser back. */
  answer = new URLSearchParams();
  readonly copies: { before?: Client; after?: Client } = {};

  constructor(private readonly scene: StackScene) {}

  get login(): URL {
    const login = this.logins.at(-1);
    if (!login) throw new Error("This step needs a login, and no earlier step has started one.");
    return login;
  }

  /** Checked before any visit, so that a provider other than the configured one is never contacted. */
  providerRedirect(reply: Reply): URL {
    const place = (url: URL) => url.origin + url.pathname;
    const [expected, actual] = [place(this.scene.shared.authorizationUrl), place(reply.redirect)];
    if (actual !== expected) throw reply.broken("does not redirect to the provider", { expected, actual });
    return reply.redirect;
  }

  async start(path = "/auth/login"): Promise<void> {
    this.logins.push(this.providerRedirect(await this.scene.request("bff", path)));
  }

  async approve(): Promise<void> {
    const reply = await this.scene.client.request("GET", this.login);
    this.answer = reply.redirect.searchParams;
    // Only the path is judged: the origin may be the web server's, or that of a proxy before either.
    const returnUrl = this.login.searchParams.get("redirect_uri");
    if (returnUrl && !reply.redirect.pathname.replace(/\/$/, "").endsWith(CALLBACK_PATH)) {
      throw reply.broken("sends the browser where the login cannot end", {
        expected: `a redirect_uri that ends in ${CALLBACK_PATH}`,
        actual: returnUrl,
      });
    }
    if (!this.answer.get("code")) {
      throw reply.broken("shows that the provider refused the login", {
        expected: "a redirect with a code",
        actual: reply.redirect.href,
      });
    }
  }

  async callBack(query: URLSearchParams, path = CALLBACK_PATH): Promise<void> {
    await this.scene.request("bff", `${path}?${query}`);
  }

  async complete(): Promise<void> {
    await this.start();
    await this.approve();
    this.copies.before = this.scene.client.copy();
    await this.callBack(this.answer);
    this.copies.after = this.scene.client.copy();
    this.sentCookie(SESSION_COOKIE);
  }

  /** The cookie as the browser would send it to a path of the BFF. */
  sentCookie(name: string, path = "/auth/me"): Cookie {
    const cookies = this.scene.client.jar.getCookiesSync(withoutCredentials(this.scene.url("bff", path)));
    const cookie = cookies.find(({ key, value }) => key === name && value);
    if (cookie) return cookie;
    throw this.cookieBroken(
      `leaves the browser without a cookie ${name} for ${path}`,
      `a cookie ${name} that has a value, has not expired, and covers ${path}`,
    );
  }

  cookieBroken(problem: string, expected: string): RuleBroken {
    const { response } = this.scene;
    const headers = response.headers("set-cookie").map((value) => `Set-Cookie: ${maskHeader("set-cookie", value)}`);
    return response.broken(problem, {
      expected,
      actual: headers.join("\n") || `status ${response.status}, and no Set-Cookie header`,
    });
  }
}
