import type { X509Certificate } from "node:crypto";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import type { TLSSocket } from "node:tls";
import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync } from "node:zlib";
import type { Dispatcher } from "undici";
import type { Header } from "../evidence";
import { messageOf } from "../rule";
import { isLocalhost, isLoopback } from "./address";

// The client alone loads in a third of the time that all of undici takes.
const Client: typeof import("undici").Client = require("undici/lib/dispatcher/client");

const LARGEST_BODY = 8 * 1024 * 1024;
const TOO_LARGE = "the body is larger than the limit of 8 MiB";

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Header[];
  body?: string;
}

export interface HttpResponse {
  status: number;
  /** Names are in lower case, and a repeated header has an entry for each value. */
  headers: Header[];
  body: Buffer;
}

export class DeadlinePassed extends Error {}

const lookUpAsBrowsersDo: LookupFunction = (hostname, options, found) => {
  if (!isLocalhost(hostname)) return lookup(hostname, options, found);
  process.nextTick(found, null, [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 },
  ]);
};

function dispatcherFor(url: URL, timeoutMs: number): Dispatcher {
  const connect = {
    timeout: timeoutMs + 1000,
    rejectUnauthorized: true,
    lookup: lookUpAsBrowsersDo,
    autoSelectFamily: true,
    // Node's 250 ms would give up on a good address when the machine is busy.
    autoSelectFamilyAttemptTimeout: Math.max(10, Math.ceil(timeoutMs / 2)),
  };
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 256 * 1024 };
  const proxy =
    !isLoopback(url) && (require("proxy-from-env") as typeof import("proxy-from-env")).getProxyForUrl(url.href);
  if (!proxy) return new Client(url.origin, { ...limits, connect });
  const { ProxyAgent } = require("undici") as typeof import("undici");
  return new ProxyAgent({ ...limits, uri: proxy, proxyTunnel: false, requestTls: connect, proxyTls: connect });
}

/** Each request has a connection of its own, so that one answer cannot spoil the next. */
async function dispatch<T>(
  { method, url, headers, body }: HttpRequest,
  timeoutMs: number,
  stage: () => string,
  handlerFor: (resolve: (value: T) => void) => Dispatcher.DispatchHandler,
): Promise<T> {
  const dispatcher = dispatcherFor(url, timeoutMs);
  let deadline: NodeJS.Timeout | undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      deadline = setTimeout(() => reject(new DeadlinePassed(`timed out after ${timeoutMs} ms ${stage()}`)), timeoutMs);
      dispatcher.dispatch(
        { origin: url.origin, path: url.pathname + url.search, method, headers: Object.fromEntries(headers), body },
        { ...handlerFor(resolve), onResponseError: (_controller, error) => reject(new Error(causeOf(error))) },
      );
    });
  } finally {
    clearTimeout(deadline);
    void dispatcher.destroy();
  }
}

/** Connects as a request would, through any proxy and TLS, and sends nothing. */
export function connect(url: URL, timeoutMs: number): Promise<void> {
  return dispatch<void>(
    { method: "GET", url, headers: [] },
    timeoutMs,
    () => "while connecting",
    (resolve) => ({
      onRequestStart(controller) {
        resolve();
        controller.abort(new Error("Connected"));
      },
    }),
  );
}

export async function verifiedCertificate(url: URL, timeoutMs: number): Promise<X509Certificate | undefined> {
  let certificate: X509Certificate | undefined;
  const look = (event: unknown) => {
    const { socket, connectParams } = event as { socket: TLSSocket; connectParams: { host: string } };
    if (socket.authorized && connectParams.host === url.host) certificate = socket.getPeerX509Certificate();
  };
  subscribe("undici:client:connected", look);
  await connect(url, timeoutMs).finally(() => unsubscribe("undici:client:connected", look));
  return certificate;
}

/** Sends one request, and never follows a redirect. */
export async function send(request: HttpRequest, timeoutMs: number): Promise<HttpResponse> {
  let stage = "while connecting";
  const response = await dispatch<HttpResponse>(
    request,
    timeoutMs,
    () => stage,
    (resolve) => {
      const head = { status: 0, headers: [] as Header[] };
      const chunks: Buffer[] = [];
      let size = 0;
      return {
        onRequestStart() {
          stage = "waiting for the response headers";
        },
        onResponseStart(_controller, status, headers) {
          if (status < 200) return;
          stage = "waiting for the end of the body";
          head.status = status;
          head.headers = Object.entries(headers).flatMap(([name, values]) =>
            [values ?? []].flat().map((value): Header => [name, value]),
          );
        },
        onResponseData(controller, chunk) {
          chunks.push(chunk);
          size += chunk.length;
          if (size > LARGEST_BODY) controller.abort(new Error(TOO_LARGE));
        },
        onResponseEnd: () => resolve({ ...head, body: Buffer.concat(chunks) }),
      };
    },
  );
  return { ...response, body: decompress(response) };
}

export function headerValues({ headers }: { headers: Header[] }, name: string): string[] {
  return headers.filter(([key]) => key === name).map(([, value]) => value);
}

function decompress(response: HttpResponse): Buffer {
  const codings = headerValues(response, "content-encoding").join().toLowerCase().split(",");
  return codings.reduceRight((body, spaced) => {
    const coding = spaced.trim();
    // Browsers take "deflate" with and without its zlib header.
    const deflate = (body[0] ?? 0) % 16 === 8 ? inflateSync : inflateRawSync;
    const decode = new Map([
      ["gzip", gunzipSync],
      ["x-gzip", gunzipSync],
      ["br", brotliDecompressSync],
      ["deflate", deflate],
    ]).get(coding);
    try {
      return decode && body.length > 0 ? decode(body, { maxOutputLength: LARGEST_BODY }) : body;
    } catch (error) {
      throw new Error(error instanceof RangeError ? TOO_LARGE : `the body is not valid ${coding}: ${messageOf(error)}`);
    }
  }, response.body);
}

function causeOf(error: NodeJS.ErrnoException): string {
  const cause = messageOf(error).trim();
  if (/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(error.code ?? "")) {
    return `${cause}. If the certificate comes from a private CA, set NODE_EXTRA_CA_CERTS to that CA's PEM file`;
  }
  if (error.code === "ERR_SSL_WRONG_VERSION_NUMBER") return "the server does not speak TLS; its URL may need http://";
  const cutOff = ["UND_ERR_SOCKET", "UND_ERR_RES_CONTENT_LENGTH_MISMATCH", "ECONNRESET"].includes(error.code ?? "");
  return cutOff ? `the connection was closed before the response was complete (${cause})` : cause;
}
