import { basename, dirname } from "node:path";
import type { Evidence, Skip } from "../../world/evidence";
import { messageOf } from "../../world/rule";
import { keepSecretsOf } from "../../world/secrets";
import { baseName } from "../../world/stack/address";
import { findBrowser } from "../../world/stack/browser/find";
import { connect } from "../../world/stack/http";
import { canBind } from "../../world/stack/ports";
import { StackScene } from "../../world/stack/scene";
import type { Stack } from "../../world/stack/stack";
import { createTransport } from "../../world/stack/transport";
import { shellWord } from "../../world/text";
import { manifestFile, type Options, timeoutOf } from "../config/options";
import { authorizationUrl, type Provider, providerSetting } from "../config/provider";
import { schemaFile } from "../config/schemas";
import { capabilitiesOf, readStackManifest, SERVER_TITLES, type StackManifest } from "../config/stack-manifest";
import { listVariable, urlVariable, variable } from "../config/variables";
import type { LaunchedStack } from "../launch/stack";
import { pathForReader, repeatCommand, stackproof } from "./command";
import { createRenderer } from "./renderer";
import type { Claims, Identity, Subject } from "./subject";

const OAUTH_VARIABLES = ["OUR_IDP_OAUTH_PROVIDER", "OUR_IDP_OAUTH_AUTH_URL", "OUR_IDP_OAUTH_MOCK_PORT"];

export async function openStack(options: Options): Promise<Subject> {
  const manifest = readStackManifest(options);
  const launched = options.start ? await (await import("../launch/stack")).planLaunch(options, manifest) : undefined;
  return new StackSubject(options, manifest, launched, launched !== undefined && (await canBind("127.0.0.2", 0)));
}

class StackSubject implements Subject {
  readonly identity: Identity;
  readonly claims: Claims;
  readonly placeholders: Record<string, string>;
  readonly command: string;
  private readonly stack: Stack;
  private readonly provider: Provider;

  constructor(
    private readonly options: Options,
    private readonly manifest: StackManifest | undefined,
    private readonly launched: LaunchedStack | undefined,
    private readonly hasSecondAddress: boolean,
  ) {
    const timeoutMs = timeoutOf(options);
    const urls = launched?.urls ?? {
      web: urlVariable("IDP_WEB_URL", "http://localhost:3000"),
      bff: urlVariable("IDP_BFF_URL", "http://localhost:8000"),
    };
    for (const url of Object.values(urls)) keepSecretsOf(url);
    this.provider = providerSetting(launched ? "mock" : "none");
    this.claims = claimsOf(manifest);
    this.stack = {
      urls,
      timeoutMs,
      capabilities: capabilitiesOf(manifest),
      authorizationUrl: authorizationUrl(this.provider, launched?.mockPort),
      // Under stock cucumber-js there is no telling whether a formatter wants them.
      screenshots: !options.narrowing || options.out !== undefined,
      transport: createTransport(timeoutMs, async (url) => launched?.lastWords(url)),
      renderer: createRenderer(options, this.claims, {
        browserPath: variable("IDP_UI_BROWSER_PATH"),
        site: urls.web.href,
        timeoutMs,
      }),
      launcher: launched,
      schemaFile: (name) => schemaFile(options, name),
    };
    const { mode } = this.stack.capabilities.ui;
    this.placeholders = { mode: typeof mode === "string" ? mode : JSON.stringify(mode) };
    this.identity = this.identify();
    this.command = repeatCommand(
      options,
      [...(launched ? [] : ["IDP_WEB_URL", "IDP_BFF_URL"]), ...OAUTH_VARIABLES, "IDP_UI_BROWSER_PATH"],
      [...(options.target ? [pathForReader(options.target)] : []), ...(launched ? ["--start"] : [])],
    );
  }

  unmet(tag: string): Skip | undefined {
    const reason = this.obstacle(tag);
    return reason ? { reason } : undefined;
  }

  async prepare(tags: Set<string>): Promise<void> {
    const { stack, launched } = this;
    if (tags.has("@browser")) findBrowser(variable("IDP_UI_BROWSER_PATH"));
    await launched?.start({ withProvider: tags.has("@needs-auth") && this.provider === "mock" });
    // Between the two, so that the browser and the servers start side by side.
    if (tags.has("@browser")) void stack.renderer.warmUp();
    await launched?.ready();
    const needsBff = tags.has("@bff") || (tags.has("@live-labels") && stack.capabilities.status.enabled);
    if (tags.has("@web")) await this.reach(SERVER_TITLES.web, stack.urls.web, this.howToStart("IDP_WEB_URL"));
    if (needsBff) await this.reach(SERVER_TITLES.bff, stack.urls.bff, this.howToStart("IDP_BFF_URL"));
    if (tags.has("@needs-sign-in")) {
      const advice = `Start one with: ${stackproof()} provider\nOr set OUR_IDP_OAUTH_MOCK_PORT to the port of the one that runs.`;
      await this.reach("mock OAuth provider", new URL(stack.authorizationUrl.origin), advice);
    }
  }

  async enter(evidence: Evidence, tags: string[]): Promise<StackScene> {
    if (!tags.includes("@needs-start")) await this.launched?.restore();
    return new StackScene(this.stack, evidence);
  }

  async close(): Promise<void> {
    await Promise.all([this.stack.renderer.close(), this.launched?.stop()]);
  }

  private obstacle(tag: string): string | false {
    const { capabilities, authorizationUrl } = this.stack;
    switch (tag) {
      case "@needs-status":
        return this.undeclared("status");
      case "@needs-ui":
        return this.undeclared("ui");
      case "@needs-auth":
        return (
          this.undeclared("auth") ||
          (this.provider === "none" &&
            "The OAuth provider is none. Set OUR_IDP_OAUTH_PROVIDER=mock, as for the stack itself.")
        );
      case "@needs-spa":
        return (
          capabilities.ui.mode !== "spa" &&
          `It needs the UI mode spa, and stack.json declares ${this.placeholders.mode}.`
        );
      case "@needs-sign-in":
        return (
          (this.provider === "github" || authorizationUrl.hostname === "github.com") &&
          "It needs a sign-in, and a real provider (github) is never contacted. Use OUR_IDP_OAUTH_PROVIDER=mock."
        );
      case "@needs-start":
        return !this.launched && `It starts servers of its own, which needs --start: ${this.startCommand}`;
      case "@needs-second-address":
        return !this.hasSecondAddress && "This system lacks the address 127.0.0.2.";
      case "@needs-sigterm":
        return process.platform === "win32" && "This system has no SIGTERM.";
      default:
        return false;
    }
  }

  private undeclared(capability: "status" | "ui" | "auth"): string | false {
    if (this.stack.capabilities[capability].enabled) return false;
    const declaration = `capabilities.${capability}.enabled: true`;
    if (this.manifest) return `stack.json does not declare ${declaration}.`;
    return `It needs a stack.json that declares ${declaration}. Name its folder: IDP_STACK_PATH=path/to/stack ${this.command}`;
  }

  private get startCommand(): string {
    return `${stackproof()} stack ${shellWord(this.options.target ? pathForReader(this.options.target) : "path/to/stack")} --start`;
  }

  private howToStart(urlVariableName: string): string {
    return [
      `Start a stack and run the contract tests again, or set ${urlVariableName} to where it runs:`,
      "  Option 1: make dev",
      `  Option 2: ${this.startCommand}`,
    ].join("\n");
  }

  private async reach(title: string, url: URL, advice: string): Promise<void> {
    await connect(url, this.stack.timeoutMs).catch((error) => {
      throw new Error(`Unable to reach ${title} at ${baseName(url)}.\nError: ${messageOf(error)}\n${advice}`);
    });
  }

  private identify(): Identity {
    const { manifest, options, stack } = this;
    const file = manifestFile(options);
    const declared =
      manifest?.language && [manifest.language, manifest.framework, manifest.interface].filter(Boolean).join("/");
    const enabled = (["status", "ui", "auth"] as const).filter((name) => stack.capabilities[name].enabled);
    return {
      kind: "stack",
      name: declared || (file ? basename(dirname(file)) : stack.urls.web.host),
      path: options.target,
      facts: {
        "Web server": baseName(stack.urls.web),
        BFF: baseName(stack.urls.bff),
        Capabilities: enabled.join(", ") || "none",
        ...(enabled.includes("auth") && { "OAuth provider": this.provider }),
      },
    };
  }
}

function claimsOf(manifest: StackManifest | undefined): Claims {
  const override = listVariable("IDP_CONTRACT_PROFILES") ?? listVariable("IDP_CONTRACT_PROFILE");
  return {
    profiles: override ?? manifest?.contractProfiles,
    batches: listVariable("IDP_CONTRACT_BATCHES") ?? (override ? [] : (manifest?.capabilityBatches ?? [])),
    overridden: override !== undefined,
    contractVersion: manifest?.contractVersion,
    knownFailures: manifest?.knownFailures ?? {},
    skips: {},
  };
}
