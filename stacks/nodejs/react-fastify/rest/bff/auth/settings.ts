import { type Environment, readPort, readSwitch, readUrl, readWholeNumber } from "../../common/environment.ts";

export interface Provider {
  authUrl: string;
  tokenUrl: string;
  userinfoUrl: string;
  clientId: string;
  clientSecret: string;
}

export interface AuthSettings {
  provider: Provider;
  /** When unset, the callback is on whichever origin the browser began at. */
  redirectUrl: string | undefined;
  secureCookie: boolean;
  sessionSeconds: number;
}

const MINUTES_PER_YEAR = 525_600;

/** Returns nothing when sign-in is switched off. */
export function readAuthSettings(env: Environment): AuthSettings | undefined {
  const name = env.OUR_IDP_OAUTH_PROVIDER || "none";
  if (name === "none") return undefined;
  const defaults = providerDefaults(name, env);
  const provider = {
    authUrl: readUrl(env, "OUR_IDP_OAUTH_AUTH_URL") ?? defaults.authUrl,
    tokenUrl: readUrl(env, "OUR_IDP_OAUTH_TOKEN_URL") ?? defaults.tokenUrl,
    userinfoUrl: readUrl(env, "OUR_IDP_OAUTH_USERINFO_URL") ?? defaults.userinfoUrl,
    clientId: env.OUR_IDP_OAUTH_CLIENT_ID || defaults.clientId,
    clientSecret: env.OUR_IDP_OAUTH_CLIENT_SECRET || defaults.clientSecret,
  };
  if (!provider.clientId || !provider.clientSecret) {
    throw new Error(`The ${name} provider needs OUR_IDP_OAUTH_CLIENT_ID and OUR_IDP_OAUTH_CLIENT_SECRET`);
  }
  return {
    provider,
    redirectUrl: readUrl(env, "OUR_IDP_OAUTH_REDIRECT_URL"),
    secureCookie: readSwitch(env, "OUR_IDP_OAUTH_SECURE_COOKIE"),
    sessionSeconds: 60 * (readWholeNumber(env, "OUR_IDP_SESSION_TTL_MINUTES", MINUTES_PER_YEAR) ?? 60),
  };
}

function providerDefaults(name: string, env: Environment): Provider {
  switch (name) {
    case "mock": {
      const origin = `http://127.0.0.1:${readPort(env, "OUR_IDP_OAUTH_MOCK_PORT") ?? 9000}`;
      return {
        authUrl: `${origin}/oauth/authorize`,
        tokenUrl: `${origin}/oauth/token`,
        userinfoUrl: `${origin}/userinfo`,
        clientId: "mock-client-id",
        clientSecret: "mock-client-secret",
      };
    }
    case "github":
      return {
        authUrl: "https://github.com/login/oauth/authorize",
        tokenUrl: "https://github.com/login/oauth/access_token",
        userinfoUrl: "https://api.github.com/user",
        clientId: "",
        clientSecret: "",
      };
    default:
      throw new Error(`OUR_IDP_OAUTH_PROVIDER must be none, mock or github, not "${name}"`);
  }
}
