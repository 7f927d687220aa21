import type { Capabilities, ServerName } from "../../support/config/stack-manifest";
import type { Evidence } from "../evidence";
import { join } from "./address";
import { Tab } from "./browser/tab";
import { Client, type RequestOptions } from "./client";
import type { Reply } from "./reply";
import { SignIn } from "./sign-in";
import type { Stack } from "./stack";
import { Trial } from "./trial";

/** One scenario's view of a stack. Its cookies, tab and extra servers are its own. */
export class StackScene {
  readonly kind = "stack";
  readonly signIn = new SignIn(this);
  readonly tab: Tab;
  readonly trial: Trial;
  client: Client;
  /** The answers to the last step that sent requests. */
  responses: Reply[] = [];

  constructor(
    readonly shared: Stack,
    private readonly evidence: Evidence,
  ) {
    this.client = this.newClient();
    this.tab = new Tab(shared, evidence);
    this.trial = new Trial(shared, evidence);
  }

  get capabilities(): Capabilities {
    return this.shared.capabilities;
  }

  get response(): Reply {
    const [response] = this.responses;
    if (!response) throw new Error("This step needs a response, and no earlier step has sent a request.");
    return response;
  }

  newClient(): Client {
    return new Client(this.shared.transport, this.evidence);
  }

  url(server: ServerName, path: string): URL {
    return join(this.shared.urls[server], path);
  }

  /** Sends a request with this scenario's cookies. Later steps see its answer as "the response". */
  async request(server: ServerName, path: string, options: RequestOptions & { method?: string } = {}): Promise<Reply> {
    this.responses = [await this.client.request(options.method ?? "GET", this.url(server, path), options)];
    return this.response;
  }

  async leave(): Promise<void> {
    await Promise.all([this.tab.close(), this.trial.end()]);
  }
}
