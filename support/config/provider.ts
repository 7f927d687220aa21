import { portVariable, urlVariable, variable } from "./variables";

const PROVIDERS = ["none", "mock", "github"] as const;

export type Provider = (typeof PROVIDERS)[number];

export const MOCK_PATHS = { authorize: "/oauth/authorize", token: "/oauth/token", userinfo: "/userinfo" };

export function providerSetting(fallback: Provider): Provider {
  const value = variable("OUR_IDP_OAUTH_PROVIDER") ?? fallback;
  const provider = PROVIDERS.find((known) => known === value.toLowerCase());
  if (!provider) throw new Error(`OUR_IDP_OAUTH_PROVIDER must be one of ${PROVIDERS.join(", ")}, not "${value}".`);
  return provider;
}

export function mockPortSetting(): number {
  return portVariable("OUR_IDP_OAUTH_MOCK_PORT") ?? 9000;
}

export function authorizationUrl(provider: Provider, mockPort = mockPortSetting()): URL {
  const mock = `http://127.0.0.1:${mockPort}${MOCK_PATHS.authorize}`;
  return urlVariable(
    "OUR_IDP_OAUTH_AUTH_URL",
    provider === "github" ? "https://github.com/login/oauth/authorize" : mock,
  );
}
