import { constants } from "node:os";
import type { Envelope, GherkinDocument, Pickle } from "@cucumber/messages";
import { messageOf } from "../../world/rule";
import { mask } from "../../world/secrets";
import { harmless, harmlessJson } from "../../world/text";
import { within } from "../../world/wait";
import { nothingChecked, whyEmpty } from "../config/empty-run";
import type { Sieve } from "../config/narrowing";
import { type Options, optionsFromVariables } from "../config/options";
import { schemasOf } from "../config/schemas";
import { type Selection, select, skipOf } from "../config/selection";
import { describeScenario, inReadingOrder, type Scenario } from "../config/specification";
import { variable } from "../config/variables";
import { suiteVersion } from "../package";
import type { Listener } from "../report/listener";
import { attachmentOf, ERROR_FILE, RECORD_FILE, RECORD_FORMAT, type RunRecord } from "../report/record";
import { Results } from "../report/results";
import { checkedAnything, count, outcomeOf } from "../report/verdict";
import { openSubject, type Subject } from "../subjects/subject";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** One run, from its options to its exit code. Cucumber loads our plugin, formatters and hooks apart; here they meet. */
export class Run {
  private static instance?: Run;

  static get current(): Run {
    return Run.instance ?? new Run(optionsFromVariables());
  }

  readonly results = new Results();
  readonly listeners: Listener[] = [];
  /** Whether an output of ours has stdout. If not, a runner error goes to stderr. */
  hasConsole = false;
  ended = false;
  /** What went wrong while Cucumber was still loading, before any output could say it. */
  readonly loadErrors: string[] = [];
  private readonly pickles: Pickle[] = [];
  private opened?: Promise<Subject>;
  private closed?: Promise<void>;
  private guarded = false;

  constructor(readonly options: Options) {
    Run.instance = this;
    if (variable("GITHUB_ACTIONS") === "true")
      this.listeners.push((require("../report/github") as typeof import("../report/github")).githubActions);
  }

  subject(): Promise<Subject> {
    this.opened ??= openSubject(this.options);
    return this.opened;
  }

  /** Takes over the exit code, and sees to it that the run ends in order however the process does. */
  guardProcess(): void {
    if (this.guarded) return;
    this.guarded = true;
    let signalCode: number | undefined;
    for (const signal of SIGNALS) {
      process.on(signal, () => {
        signalCode ??= 128 + constants.signals[signal];
        this.end(`The run was interrupted by ${signal}.`);
        // A subject that is still opening may take long. The exit hooks end what it has started.
        void within(100, Promise.allSettled([this.opened]))
          .then((open) => open && this.close())
          .then(() => process.exit());
      });
    }
    // A reader that has seen enough, as head has, is no reason to leave servers running or reports unwritten.
    for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
    process.on("exit", (code) => {
      this.end("Cucumber stopped before the end of the run. Its own message is on stderr.");
      const failed = ["nonconformant", "error"].includes(outcomeOf(this.results));
      // Cucumber counts a known failure against the run, and an empty run for it. Its other complaints stand.
      process.exitCode = signalCode ?? (failed ? 1 : count(this.results.scenarios, "known-failure") > 0 ? 0 : code);
    });
  }

  receive(envelope: Envelope): void {
    if (this.ended || envelope.attachment?.fileName === RECORD_FILE) return;
    if (envelope.pickle) this.pickles.push(envelope.pickle);
    if (envelope.parseError) this.loadErrors.push(`${envelope.parseError.source.uri}: ${envelope.parseError.message}`);
    if (envelope.testRunFinished && !checkedAnything(this.results.scenarios)) {
      const reasons = this.results.scenarios.flatMap(({ status, reason }) => (status === "skipped" && reason) || []);
      this.publish(attachmentOf(ERROR_FILE, { error: nothingChecked(reasons) }));
    }
    this.publish(envelope);
    if (envelope.testRunFinished) this.end();
  }

  /** Selects, and gets the subject ready. After a runner error there is nothing to run. */
  async plan(sieve: Sieve): Promise<Scenario[]> {
    try {
      if (this.loadErrors.length > 0) throw new Error(this.loadErrors.join("\n"));
      const subject = await this.subject();
      const documents = new Map(this.results.documents.map((document) => [document.uri, document]));
      const described = this.pickles.map((pickle) =>
        describeScenario(pickle, documents.get(pickle.uri) as GherkinDocument, subject.placeholders),
      );
      const specification = inReadingOrder(described);
      const selection = select(specification, subject, sieve);
      this.announce(subject, selection, specification, sieve);
      if (selection.chosen.length === 0) throw new Error(whyEmpty(specification, selection, sieve, subject));
      await subject.prepare(
        new Set(selection.chosen.filter((scenario) => !skipOf(scenario, subject)).flatMap(({ tags }) => tags)),
      );
      return this.ended ? [] : selection.chosen;
    } catch (error) {
      this.end(messageOf(error));
      return [];
    }
  }

  /** Ends the run for every output, once. With a message, that is a runner error. */
  end(error?: string): void {
    if (this.ended) return;
    if (error !== undefined) {
      const { kind, target } = this.options;
      const subject = { kind, name: mask(target ?? kind), path: target && mask(target), facts: {} };
      if (!this.results.record)
        this.publish(
          attachmentOf(RECORD_FILE, {
            format: RECORD_FORMAT,
            suiteVersion,
            subject,
            groups: [],
            scenarios: {},
            schemas: {},
          }),
        );
      this.publish(attachmentOf(ERROR_FILE, { error: harmless(error) }));
    }
    this.ended = true;
    if (this.results.error !== undefined && !this.hasConsole) process.stderr.write(`${this.results.error}\n`);
    for (const listener of this.listeners) listener.finished?.(this.results);
  }

  close(): Promise<void> {
    this.closed ??=
      this.opened?.then(
        (subject) => subject.close(),
        () => undefined,
      ) ?? Promise.resolve();
    return this.closed;
  }

  private announce(
    subject: Subject,
    { contractVersion, groups, planned }: Selection,
    specification: Scenario[],
    { shard }: Sieve,
  ): void {
    const told = { subject: subject.identity, command: subject.command, groups, scenarios: planned };
    const record: RunRecord = {
      format: RECORD_FORMAT,
      suiteVersion,
      contractVersion,
      shard,
      ...JSON.parse(harmlessJson(told, ["name", "group"])),
      schemas: schemasOf(this.options, specification),
    };
    this.publish(attachmentOf(RECORD_FILE, record));
    for (const listener of this.listeners) listener.selected?.(record);
  }

  private publish(envelope: Envelope): void {
    const scenario = this.results.add(envelope);
    for (const listener of this.listeners) {
      listener.message?.(envelope);
      if (scenario) listener.scenario?.(scenario);
    }
  }
}
