import type { CookieJar } from "tough-cookie";
import type { Evidence, Header } from "../evidence";
import { messageOf, RuleBroken } from "../rule";
import { keepSecret, keepSecretsOf, MASK, mask, maskHeader } from "../secrets";
import { shellWord } from "../text";
import { credentialsOf, withoutCredentials } from "./address";
import { type HttpRequest, type HttpResponse, headerValues } from "./http";
import { Reply } from "./reply";

const cookies = () => require("tough-cookie") as typeof import("tough-cookie");
const DEFAULT_HEADERS = { accept: "*/*", "accept-encoding": "gzip, deflate, br", "user-agent": "stackproof" };

export interface RequestOptions {
  headers?: Record<string, string>;
  body?: string;
}

export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

/** Stands for one browser: it keeps cookies by RFC 6265, and leaves each exchange as evidence. */
export class Client {
  constructor(
    private readonly transport: Transport,
    private readonly evidence: Evidence,
    private ownJar?: CookieJar,
  ) {}

  get jar(): CookieJar {
    // A host of one label, such as a container's, counts as a public suffix, yet browsers take its own Domain.
    this.ownJar ??= new (cookies().CookieJar)(undefined, { rejectPublicSuffixes: false });
    return this.ownJar;
  }

  copy(): Client {
    return new Client(this.transport, this.evidence, this.jar.cloneSync());
  }

  async request(method: string, url: URL, { headers = {}, body }: RequestOptions = {}): Promise<Reply> {
    keepSecretsOf(url);
    const ownHeaders = this.headersFor(url, headers);
    const request = { method, url, body, headers: [...new Map([...Object.entries(DEFAULT_HEADERS), ...ownHeaders])] };
    const curl = curlLine({ method, url, body, headers: masked(ownHeaders) });
    const started = performance.now();
    const sent = () => {
      const durationMs = Math.round(performance.now() - started);
      return { method, url: url.href, curl, requestHeaders: masked(request.headers), durationMs };
    };
    const response = await this.transport(request).catch((error) => {
      this.evidence.note("stackproof-exchange.json", { ...sent(), error: messageOf(error) });
      throw new RuleBroken({
        message: `${method} ${url.href} failed.`,
        expected: "a whole response",
        actual: messageOf(error),
        curl,
      });
    });
    this.remember(response, url);
    const reply = new Reply(request, response, curl);
    this.evidence.note("stackproof-exchange.json", {
      ...sent(),
      response: { status: reply.status, headers: masked(response.headers), body: reply.text },
    });
    return reply;
  }

  private headersFor(url: URL, extra: Record<string, string>): Header[] {
    const headers = Object.entries(extra).map(([name, value]): Header => [name.toLowerCase(), value]);
    const cookie = this.ownJar?.getCookieStringSync(withoutCredentials(url));
    if (cookie) headers.push(["cookie", cookie]);
    const credentials = credentialsOf(url);
    if (credentials) {
      const pair = `${credentials.username}:${credentials.password}`;
      const token = Buffer.from(pair).toString("base64");
      for (const secret of [pair, token]) keepSecret(secret);
      headers.push(["authorization", `Basic ${token}`]);
    }
    return headers;
  }

  private remember(response: HttpResponse, url: URL): void {
    for (const header of headerValues(response, "set-cookie")) {
      keepSecret(cookies().Cookie.parse(header, { loose: true })?.value.replace(/^"|"$/g, "") ?? "");
      this.jar.setCookieSync(header, withoutCredentials(url), { ignoreError: true });
    }
    for (const location of headerValues(response, "location")) {
      if (URL.canParse(location, url.href)) keepSecretsOf(new URL(location, url));
    }
  }
}

function masked(headers: Header[]): Header[] {
  return headers.map(([name, value]) => [name, maskHeader(name, value)]);
}

function curlLine({ method, url, headers, body }: HttpRequest): string {
  const verb = { GET: ["-i"], HEAD: ["-I"] }[method] ?? ["-i", "-X", method];
  const options = headers.flatMap(([name, value]) =>
    name === "authorization" && credentialsOf(url) ? ["-u", MASK] : ["-H", `${name}: ${value}`],
  );
  if (body !== undefined) options.push("--data-raw", mask(body));
  const target = mask(withoutCredentials(url));
  // Without -g, curl would expand brackets and braces in the URL.
  return ["curl", ...verb, ...(/[[{]/.test(target) ? ["-g"] : []), ...options, target].map(shellWord).join(" ");
}
