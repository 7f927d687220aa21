export const MASK = "***";

/** Shorter values turn up in ordinary text by chance, so they are masked by their place alone. */
const SHORTEST_SECRET = 6;
const CREDENTIAL_ENDING = "token|secret|passw(?:or)?d|api[_-]?key";
const SECRET_ENDING = `${CREDENTIAL_ENDING}|session|verifier|credentials?`;
const PARAMETER_NAME = String.raw`code|state|key|sig|signature|[\w.-]{0,40}(?:${SECRET_ENDING})`;
const SECRET_HEADER = /authorization|cookie|token|secret|passw|api-?key|session/i;
const SECRET_PARAMETER = new RegExp(`^(?:${PARAMETER_NAME})$`, "i");

/** Each pattern's first group is what leads up to a secret; the rest of the match is the secret. */
const PLACES = [
  /(:\/\/)[^\s/?#"<>]{1,512}(?=@)/g,
  new RegExp(String.raw`((?:[?&#]|&amp;)(?:${PARAMETER_NAME})=)[^\s&#"'<>\\]+`, "gi"),
  // A field of JSON, also where that JSON is itself quoted, or is printed by Python or Node.js.
  new RegExp(
    String.raw`((?:${SECRET_ENDING}|cookie|authorization)\\?["']?: {0,8}\\?["'])(?:[^"'\\\n]|\\[^"'\n]){1,8192}`,
    "gi",
  ),
  // An assignment in a command or a log.
  new RegExp(String.raw`((?:${CREDENTIAL_ENDING})=["']?)[^\s&;,"'<>\\]+`, "gi"),
  /(\bBearer )[\w.~+/=-]{12,}/g,
];

const known = new Set<string>();

/** From now on the value is masked wherever it appears, in the spellings that a server may echo it in. */
export function keepSecret(value: string): void {
  if (value.length < SHORTEST_SECRET) return;
  const decoded = new URLSearchParams(`=${value.replaceAll("+", "%2B").replaceAll("&", "%26")}`).get("") ?? value;
  for (const spelling of [value, decoded]) {
    known.add(spelling).add(encodeURIComponent(spelling)).add(JSON.stringify(spelling).slice(1, -1));
  }
}

export function keepSecretsOf(url: URL): void {
  keepSecret(url.password || url.username);
  for (const [name, value] of url.searchParams) if (SECRET_PARAMETER.test(name)) keepSecret(value);
}

/** For the variables that a server or plugin is given, and may print. */
export function keepSecretVariables(variables: NodeJS.ProcessEnv): void {
  const isSecret = new RegExp(`(?:${CREDENTIAL_ENDING})$`, "i");
  for (const [name, value = ""] of Object.entries(variables)) if (isSecret.test(name)) keepSecret(value);
}

export function mask(text: string): string {
  const present = [...known].filter((secret) => text.includes(secret)).sort((a, b) => b.length - a.length);
  const withoutKnown = present.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  return PLACES.reduce((rest, place) => rest.replace(place, `$1${MASK}`), withoutKnown);
}

/** Keeps the names and attributes of cookies, which a reader needs, and drops every value. */
export function maskHeader(name: string, value: string): string {
  if (name === "set-cookie")
    return value.replace(/^([^=;]*=)?[^;]*/, (pair, key = "") => (pair === key ? key : key + MASK));
  if (name === "cookie") return value.replace(/(?<=^|; )([^=;]*=)?[^;]+/g, `$1${MASK}`);
  if (!SECRET_HEADER.test(name)) return mask(value);
  keepSecret(value);
  return MASK;
}
