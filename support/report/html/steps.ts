import type { ScenarioResult, Status, StepResult } from "../results";
import { type Chapter, type Entry, SCHEMA_NAME } from "./chapters";
import { exhibitsOf } from "./evidence";

function statusOf(ran: StepResult | undefined, scenario: ScenarioResult): Status {
  if (ran?.result.status === "PASSED") return "passed";
  if (!ran || ran.result.status === "SKIPPED") return "not-run";
  return scenario.status === "known-failure" ? "known-failure" : "failed";
}

/** A step's text in pieces, so that its values stand out and a schema's name leads to the schema. */
function piecesOf(text: string, chapter: Chapter) {
  return text.split(/("[^"]*")/).map((piece, position) => {
    const schema = SCHEMA_NAME.exec(piece)?.[1];
    const link = schema && chapter.schemas.has(schema) ? schemaId(chapter, schema) : undefined;
    return { text: piece, isValue: position % 2 === 1, link };
  });
}

export function schemaId({ id }: Chapter, name: string): string {
  return `${id}/${name.replace(/[^\w.-]/g, "-")}`;
}

/** The steps as they are written and, given a result, as they went. */
export function stepsOf(chapter: Chapter, { pickle, keywords }: Entry, result?: ScenarioResult) {
  const ran = result?.steps.filter(({ step }) => step) ?? [];
  const steps = pickle.steps.map(({ text, argument }, position) => ({
    keyword: keywords[position],
    pieces: piecesOf(text, chapter),
    table: argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)),
    docString: argument?.docString?.content,
    status: result && statusOf(ran[position], result),
    exhibits: exhibitsOf(ran[position]?.attachments ?? []),
  }));
  const hooks = result?.steps.filter(({ step }) => !step) ?? [];
  return {
    steps,
    brokenStep: steps.find(({ status }) => status === "failed" || status === "known-failure"),
    exhibits: exhibitsOf(hooks.flatMap(({ attachments }) => attachments)),
  };
}
