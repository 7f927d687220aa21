import { MIMEType } from "node:util";
import { type Failure, RuleBroken, show } from "../rule";
import { harmless } from "../text";
import { type HttpRequest, type HttpResponse, headerValues } from "./http";

/** The statuses at which a browser follows the Location header (Fetch standard, "redirect status"). */
const REDIRECTS = [301, 302, 303, 307, 308];

/** A response, read as a standard client reads it. */
export class Reply {
  readonly status: number;
  readonly text: string;
  private parsed?: { value: unknown };

  constructor(
    readonly request: HttpRequest,
    private readonly response: HttpResponse,
    private readonly curl: string,
  ) {
    this.status = response.status;
    this.text = new TextDecoder().decode(response.body);
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  headers(name: string): string[] {
    return headerValues(this.response, name.toLowerCase());
  }

  /** In lower case and without parameters. Of several, the last valid one counts (Fetch, "extract a MIME type"). */
  get mediaType(): string | undefined {
    const values = this.headers("content-type").flatMap((header) => header.match(/("(\\.|[^"\\])*"?|[^",])+/g) ?? []);
    return values.map(essenceOf).findLast((essence) => essence && essence !== "*/*");
  }

  get json(): unknown {
    try {
      this.parsed ??= { value: JSON.parse(this.text) };
      return this.parsed.value;
    } catch {
      // JSON.parse's own message quotes a scrap of the body, which may be half a secret.
      const actual = this.text ? harmless(show(this.text), 300) : "an empty body";
      throw this.broken("has a body that is not valid JSON", { expected: "JSON", actual });
    }
  }

  /** The value at a path such as "metrics.totalComponents" or "components.0.id". */
  field(path: string): unknown {
    return path.split(".").reduce(member, this.json);
  }

  get redirect(): URL {
    if (!REDIRECTS.includes(this.status)) {
      throw this.broken("is not a redirect", {
        expected: `status ${REDIRECTS.join(", ")}`,
        actual: `status ${this.status}`,
      });
    }
    const [location, ...others] = new Set(this.headers("location"));
    if (!location || others.length > 0 || !URL.canParse(location, this.request.url.href)) {
      const actual = this.headers("location").map(show).join(" and ") || "no Location header";
      throw this.broken("redirects nowhere", { expected: "a Location header with one URL", actual });
    }
    return new URL(location, this.request.url);
  }

  requireOk(): void {
    if (!this.ok) throw this.wrongStatus("2xx");
  }

  wrongStatus(expected: string): RuleBroken {
    const [location] = this.headers("location");
    const redirect = location ? `, a redirect to ${location} (redirects are not followed)` : "";
    return this.broken("has the wrong status", { expected, actual: `${this.status}${redirect}` });
  }

  /** A failure that names this response. `problem` continues "The response to GET /path ...". */
  broken(problem: string, details: Omit<Failure, "message"> = {}): RuleBroken {
    const { method, url } = this.request;
    return new RuleBroken({
      message: `The response to ${method} ${url.href} ${problem}.`,
      curl: this.curl,
      ...details,
    });
  }
}

function essenceOf(mediaType: string): string | undefined {
  try {
    return new MIMEType(mediaType).essence;
  } catch {
    return undefined;
  }
}

export function member(value: unknown, key: string): unknown {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
}
