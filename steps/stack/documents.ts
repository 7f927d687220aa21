import type { DefaultTreeAdapterTypes as Html } from "parse5";
import { type Reply, RuleBroken, show, Then } from "../../world";
import { harmless, splitList } from "../../world/text";

const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";

/** The first HTML element of that name, as a browser would parse the body. */
function find(reply: Reply, name: string): Html.Element | undefined {
  const { parse } = require("parse5") as typeof import("parse5");
  const pending = parse(reply.text, { sourceCodeLocationInfo: true }).childNodes.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!("tagName" in node)) continue;
    if (node.tagName === name && node.namespaceURI === HTML_NAMESPACE) return node;
    for (const child of node.childNodes.toReversed()) pending.push(child);
  }
  return undefined;
}

Then("the document has an html tag", function () {
  const { response } = this.stack;
  // A parser makes up the element if need be, and takes on the attributes of a tag that comes late.
  const html = find(response, "html");
  if (html?.sourceCodeLocation || html?.attrs.length) return;
  throw response.broken("is not an HTML document", {
    expected: "an <html> tag",
    actual: harmless(show(response.text), 300),
  });
});

Then("the document has a title", function () {
  const title = find(this.stack.response, "title");
  if (title?.childNodes.some((node) => "value" in node && node.value.trim())) return;
  throw this.stack.response.broken("has no title", {
    expected: "a <title> element with text",
    actual: title ? "an empty one" : "none outside comments, scripts and SVG",
  });
});

Then("the declared UI mode is one of {string}", function (modes: string) {
  const { mode } = this.stack.capabilities.ui;
  if (splitList(modes).some((known) => known === mode)) return;
  throw new RuleBroken({
    message: "capabilities.ui.mode in stack.json is not a known mode.",
    expected: `one of ${modes}`,
    actual: show(mode),
  });
});
