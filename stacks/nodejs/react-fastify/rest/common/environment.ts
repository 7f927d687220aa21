export type Environment = Record<string, string | undefined>;

export interface Address {
  host: string;
  port: number;
}

const LOOPBACK = "127.0.0.1";

// Settings fall back with `||`, not `??`, because CI systems pass unset variables as empty ones.
export function webAddress(env: Environment): Address {
  return {
    host: env.OUR_IDP_WEB_HOST || LOOPBACK,
    port: readPort(env, "OUR_IDP_PORT") ?? readPort(env, "PORT") ?? 3000,
  };
}

export function bffAddress(env: Environment): Address {
  return { host: env.OUR_IDP_API_HOST || LOOPBACK, port: readPort(env, "OUR_IDP_API_PORT") ?? 8000 };
}

export function originOf({ host, port }: Address): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

export function readSwitch(env: Environment, name: string): boolean {
  const value = env[name] || "false";
  if (/^(true|1)$/i.test(value)) return true;
  if (/^(false|0)$/i.test(value)) return false;
  throw new Error(`${name} must be true or false, not "${value}"`);
}

export function readPort(env: Environment, name: string): number | undefined {
  return readWholeNumber(env, name, 65_535);
}

export function readWholeNumber(env: Environment, name: string, max: number): number | undefined {
  const value = env[name];
  if (!value) return undefined;
  const number = Number(value);
  if (Number.isInteger(number) && number >= 1 && number <= max) return number;
  throw new Error(`${name} must be a whole number from 1 to ${max}, not "${value}"`);
}

export function readUrl(env: Environment, name: string): string | undefined {
  const value = env[name];
  if (!value) return undefined;
  if (/^https?:\/\//i.test(value) && URL.canParse(value)) return value;
  throw new Error(`${name} must be a URL that starts with http:// or https://`);
}
