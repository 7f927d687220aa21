import { Eta } from "eta";
import { printable } from "../../world/text";
import { packageFile } from "../package";

const escapeMarkup = (value: unknown) =>
  printable(String(value ?? "")).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character);

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

const eta = new Eta({
  views: packageFile("templates/report"),
  cache: true,
  autoTrim: false,
  rmWhitespace: true,
  escapeFunction: escapeMarkup,
});

/** Fills an HTML or XML template, in which whatever <%= %> prints stays text. */
export function render(template: string, data: object): string {
  return eta.render(template, data);
}
