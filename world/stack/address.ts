import { unescape as percentDecode } from "node:querystring";

/** The URL of a path under a base URL, whose own path is kept as a prefix. */
export function join(base: URL, pathAndQuery: string): URL {
  const url = new URL(`${base.origin}${base.pathname.replace(/\/+$/, "")}/${pathAndQuery.replace(/^\/+/, "")}`);
  url.username = base.username;
  url.password = base.password;
  return url;
}

/** RFC 6761 reserves "localhost" and its subdomains for loopback, whatever the hosts file says. */
export function isLocalhost(hostname: string): boolean {
  return /(^|\.)localhost\.?$/.test(hostname);
}

export function isLoopback({ hostname }: URL): boolean {
  return isLocalhost(hostname) || /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

export function credentialsOf(url: URL): { username: string; password: string } | undefined {
  if (!url.username && !url.password) return undefined;
  return { username: percentDecode(url.username), password: percentDecode(url.password) };
}

export function withoutCredentials(url: URL): string {
  return url.origin + url.pathname + url.search;
}

/** A base URL as people write it. */
export function baseName(base: URL): string {
  return base.href.replace(/\/$/, "");
}
