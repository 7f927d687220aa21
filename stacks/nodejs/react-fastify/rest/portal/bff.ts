import type { Summary, User } from "../common/api.ts";

const TIMEOUT_MS = 8_000;

export async function fetchSummary(): Promise<Summary> {
  const summary = await expectOk(await request("/api/portal/summary")).json();
  if (!Array.isArray(summary?.components) || !summary.metrics || !summary.freshness) {
    throw new Error("The answer was not a status summary.");
  }
  return summary;
}

/** Resolves to null when nobody is signed in, and rejects when sign-in is switched off or out of reach. */
export async function fetchUser(): Promise<User | null> {
  const response = await request("/auth/me");
  return response.status === 401 ? null : expectOk(response).json();
}

export async function signOut(): Promise<void> {
  expectOk(await request("/auth/logout", "POST"));
}

function request(path: string, method = "GET"): Promise<Response> {
  return fetch(path, { method, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

function expectOk(response: Response): Response {
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response;
}
