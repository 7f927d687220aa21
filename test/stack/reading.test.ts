import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Renderer } from "../../world/stack/browser/renderer";
import { eventually } from "../../world/wait";
import { startStack } from "./server";

const TEXT = "System Status";
const styled = (style, inner = TEXT) => `<div style="${style}">${inner}</div>`;
const shadow = (mode, inner, light = "") =>
  `<div id="host">${light}</div><script>host.attachShadow({ mode: "${mode}" }).innerHTML = '${inner}'</script>`;
const FAR_DOWN = styled("height: 3000px", "");
const OVER_ALL = "position: fixed; inset: 0";

const HIDDEN = {
  "in a comment": [`<!-- ${TEXT} -->`, /absent/],
  "in a script": [`<script>const title = "${TEXT}"</script>`, /absent/],
  "in a template": [`<template>${TEXT}</template>`, /absent/],
  "in the title": [`<title>${TEXT}</title>`, /absent/],
  "in attributes": [`<p title="${TEXT}" aria-label="${TEXT}">-</p><input type="hidden" value="${TEXT}">`, /absent/],
  "in other capitals": ["SYSTEM STATUS, system status", /absent/],
  "with its words run together": ["<b>System</b><b>Status</b>", /absent/],
  "in noscript": [`<noscript>${TEXT}</noscript>`, /absent|hidden|small/],
  "as the fallback of a canvas": [`<canvas>${TEXT}</canvas>`, /small/],
  "as the tooltip of an image": [`<svg><title>${TEXT}</title></svg>`, /absent|hidden/],
  "with the hidden attribute": [`<p hidden>${TEXT}</p>`, /absent/],
  "hidden until found": [`<p hidden="until-found" style="padding: 30px">${TEXT}</p>`, /hidden/],
  "under display: none": [styled("display: none", `<p>${TEXT}</p>`), /absent/],
  "with visibility: hidden": [styled("visibility: hidden"), /hidden/],
  "with one word hidden": ['System <b style="visibility: hidden">Status</b>', /hidden/],
  "with content-visibility: hidden": [styled("content-visibility: hidden; height: 50px"), /hidden/],
  "in closed details": [`<details><summary>More</summary><p>${TEXT}</p></details>`, /hidden/],
  "loose in closed details": [`<details style="height: 90px"><summary>More</summary>${TEXT}</details>`, /hidden/],
  "in a closed dialog": [`<dialog>${TEXT}</dialog>`, /absent/],
  "under opacity: 0": [styled("opacity: 0", `<p>${TEXT}</p>`), /transparent/],
  "under an opacity filter": [styled("filter: opacity(0)", `<p>${TEXT}</p>`), /transparent/],
  "in transparent ink": [styled("color: transparent"), /transparent/],
  "in SVG without a fill": [`<svg><text y="20" fill="none">${TEXT}</text></svg>`, /transparent/],
  "as transparent generated content": [`<style>p::after { content: "${TEXT}"; opacity: 0 }</style><p>`, /transparent/],
  blurred: [styled("filter: blur(20px)"), /blurred/],
  "white on the white page": [styled("color: white"), /colour/],
  "all but white on the white page": [styled("color: #fdfdfd"), /colour/],
  "in its background's colour, spelled otherwise": [styled("color: oklch(0 0 0); background: black"), /colour/],
  "with font-size: 0": [styled("font-size: 0"), /small/],
  "with font-size: 2px": [styled("font-size: 2px"), /small/],
  "scaled to nothing": [styled("transform: scale(0)"), /small/],
  "left of the page": [styled("position: absolute; left: -9999px"), /off the page/],
  "indented off the page": [styled("text-indent: -9999px"), /off the page/],
  "fixed below the window": [styled("position: fixed; top: 100%"), /off the page/],
  "right of a page that cannot scroll": [
    `<body style="overflow-x: hidden">${styled("position: absolute; left: 9999px")}`,
    /off the page/,
  ],
  "for screen readers only": [styled("position: absolute; width: 1px; height: 1px; overflow: hidden"), /clipped/],
  "clipped by a rectangle": [styled("position: absolute; clip: rect(0 0 0 0)"), /clipped/],
  "clipped by a path": [styled("clip-path: inset(50%)"), /clipped/],
  "in a collapsed box": [styled("height: 0; overflow: hidden", `<p>${TEXT}</p>`), /clipped/],
  "past the end of a box that cannot scroll": [
    styled("height: 50px; overflow: hidden", `${FAR_DOWN}<p>${TEXT}</p>`),
    /off the page/,
  ],
  "in an inert, collapsed box": [`<div inert>${styled("height: 0; overflow: hidden")}</div>`, /clipped/],
  "off the page behind a modal dialog": [
    `${styled("position: fixed; left: -999px")}<dialog id="note">Hello</dialog><script>note.showModal()</script>`,
    /off the page/,
  ],
  "turned away": [styled("transform: rotateY(180deg); backface-visibility: hidden"), /clipped/],
  "under a splash screen": [TEXT + styled(`${OVER_ALL}; background: white; pointer-events: none`, ""), /covered/],
  "under a gradient": [TEXT + styled(`${OVER_ALL}; background: linear-gradient(red, blue)`, ""), /covered/],
  "under generated content": [
    `<style>body::after { content: ""; ${OVER_ALL}; background: white }</style><p>${TEXT}</p>`,
    /covered/,
  ],
  "behind its parent": [styled("background: white", styled("position: relative; z-index: -1")), /covered/],
  "left out by a shadow root": [shadow("closed", "<p>Hello</p>", TEXT), /absent/],
  "in a hidden frame": [`<iframe hidden srcdoc="${TEXT}"></iframe>`, /absent/],
  "in a transparent frame": [`<iframe style="opacity: 0" srcdoc="${TEXT}"></iframe>`, /absent/],
  "in a frame off the page": [`<iframe style="position: fixed; left: -999px" srcdoc="${TEXT}"></iframe>`, /absent/],
};

const SHOWN = {
  "on a page that has its own Text and Range": `<script>const Text = 1; function Range() {}</script>${TEXT}`,
  "as part of a longer text": `The ${TEXT}: fine`,
  "in capitals by CSS": styled("text-transform: uppercase"),
  "capitalized by CSS": styled("text-transform: capitalize", "system status"),
  "in small capitals": styled("font-variant: small-caps"),
  "split by tags and comments": "<b>Sys</b>tem<!-- --> <i>Status</i>",
  "with entities and odd spaces": "&#83;ys&shy;tem&nbsp;\n  Status",
  "over two lines": "System<br>Status",
  "as flex items": styled("display: flex; gap: 4px", "<b>System</b><b>Status</b>"),
  "after a hidden twin": `<p hidden>${TEXT}</p>${styled("opacity: 0")}<p>${TEXT}</p>`,
  "visible inside a hidden parent": styled("visibility: hidden", styled("visibility: visible")),
  "hidden from screen readers only": `<p aria-hidden="true">${TEXT}</p>`,
  "under display: contents": styled("display: contents"),
  "in open details": `<details open><summary>More</summary>${TEXT}</details>`,
  "as the summary of closed details": `<details><summary>${TEXT}</summary></details>`,
  "far down a page that scrolls smoothly": `<html style="scroll-behavior: smooth">${FAR_DOWN}<p>${TEXT}</p>`,
  "in the middle of a long element": FAR_DOWN + FAR_DOWN + TEXT + FAR_DOWN,
  "in a box that scrolls, on a page that does not": `<body style="overflow: hidden">
    ${styled("height: 100px; overflow: auto", `${FAR_DOWN}<p>${TEXT}</p>`)}`,
  "at the far end of a wide table": styled("overflow-x: auto", styled("margin-left: 3000px; width: 200px")),
  "far down, in a card that clips its corners": FAR_DOWN + styled("overflow: hidden; border-radius: 8px"),
  "far down, with content-visibility: auto": FAR_DOWN + styled("content-visibility: auto", `<p>${TEXT}</p>`),
  "once it is scrolled to": `${FAR_DOWN}<p id="late" style="opacity: 0">${TEXT}</p><script>
    new IntersectionObserver(([seen]) => { if (seen.isIntersecting) late.style.opacity = 1 }).observe(late)</script>`,
  "past a fixed banner": `${styled("position: fixed; inset: 0 0 40%; background: red", "")}${FAR_DOWN}${TEXT}${FAR_DOWN}`,
  "fading in": `<style>@keyframes in { from { opacity: 0 } }</style>${styled("animation: in 0.2s 0.1s both")}`,
  "muted and small": styled("opacity: 0.6; color: #777; font-size: 9px"),
  "cut short by an ellipsis": styled("width: 70px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis"),
  "overflowing a box without height": styled("height: 0"),
  "written downwards": styled("writing-mode: vertical-rl"),
  "on a right-to-left page": `<html dir="rtl"><p>${TEXT}</p>`,
  "filled with a gradient": styled("background: linear-gradient(red, blue) text; color: transparent"),
  "white on a gradient": styled("background: linear-gradient(red, blue); color: white"),
  "white on a dark scheme": `<meta name="color-scheme" content="dark">${styled("color: white")}`,
  "white on a dark table row": `<table><tr style="background: navy; color: white"><th>${TEXT}</table>`,
  "white outside a dark body": `<body style="background: black">${styled("position: absolute; top: 99px; color: white")}`,
  "white on a dark sibling": styled(`${OVER_ALL}; background: black`, "") + styled("position: relative; color: white"),
  "behind a body that has a colour": `<body style="background: ivory">${styled("position: relative; z-index: -1")}`,
  "ignoring the pointer": styled("pointer-events: none"),
  "under a tinted veil": TEXT + styled(`${OVER_ALL}; background: rgb(0 0 0 / 30%)`, ""),
  "under a link that is stretched over its card": `<style>a::after { content: ""; position: absolute; inset: 0 }</style>
    ${styled("position: relative", `<h2>${TEXT}</h2><a href="/" style="background: blue">More</a>`)}`,
  "under its card's own clear layer": `<style>div::after { content: ""; position: absolute; inset: 0 }</style>
    ${styled("position: relative; background: ivory", `<h2>${TEXT}</h2>`)}`,
  "inside a border that is cut from a gradient": `<p>${TEXT}</p>${styled(
    `${OVER_ALL}; padding: 1px; background: linear-gradient(red, blue); mask: linear-gradient(red 0 0) content-box exclude, linear-gradient(red 0 0)`,
    "",
  )}`,
  inert: `<p inert>${TEXT}</p>`,
  "beside a modal dialog": `${TEXT}<dialog id="note">Hello</dialog><script>note.showModal()</script>`,
  "as generated content": `<style>p::before { content: attr(title) }</style><p title="${TEXT}"></p>`,
  "in SVG": `<svg><text y="20">${TEXT}</text></svg>`,
  "in an open shadow root": shadow("open", `<h1>${TEXT}</h1>`),
  "in a closed shadow root": shadow("closed", TEXT),
  "in a declarative shadow root": `<div><template shadowrootmode="open"><h1>${TEXT}</h1></template></div>`,
  "in a slot": shadow("open", "<h1>System <slot></slot></h1>", "Status"),
  "in a frame": `<iframe srcdoc="${TEXT}"></iframe>`,
};

const ROW = { label: "Basalt", neighbours: ["Amber", "Cobalt"] };
const rows = (draw, order = ["Amber", "Basalt", "Cobalt"]) =>
  order.map((label) => draw(label, label === ROW.label ? "Degraded" : "Healthy")).join("");
const card = (label, status) => `<article><h3>${label}</h3><p>${status}</p></article>`;
const bareCard = (label) => card(label, "12 ms");
const [FIRST, LAST] = [
  ["Basalt", "Amber", "Cobalt"],
  ["Amber", "Cobalt", "Basalt"],
];

const IN_THE_ROW = {
  "of a table": `<table>${rows((label, status) => `<tr><td>${status}<th>${label}<td>12 ms`)}</table>`,
  "of cards": rows(card),
  "of cards with the worst first": rows(card, FIRST),
  "of a flat grid": styled(
    "display: grid; grid-template-columns: 1fr 1fr",
    rows((label, status) => `<b>${label}</b><i>${status}</i>`),
  ),
  "of a flat list with the worst last": `<dl>${rows((label, status) => `<dt>${label}<dd>${status}`, LAST)}</dl>`,
  "of a flat list with the worst first, and the status before the label": rows(
    (label, status) => `<p>${status}</p><p>${label}</p>`,
    FIRST,
  ),
  "of plain lines": `<pre>${rows((label, status) => `${label}: ${status}\n`)}</pre>`,
};

const NOT_IN_THE_ROW = {
  "but in a banner above": `<p>Degraded</p>${rows(bareCard, FIRST)}`,
  "but in a legend below": `${rows(bareCard, LAST)}<p>Red means degraded</p>`,
  "but in a neighbour's": rows((label) => card(label, label === "Cobalt" ? "Degraded" : "Healthy")),
  "but in its class and tooltip": rows((label, status) => `<p class="${status}" title="${status}">${label} ●</p>`),
  "but for screen readers": rows((label, status) => card(label, `<b style="font-size: 0">${status}</b>`)),
};

const ALERTS = {
  "with text in its children": '<div role="alert"><h2>Sorry</h2><p>Try again</p></div>',
  "with a fallback role": '<p role="alert status">Sorry</p>',
  "in a closed shadow root": shadow("closed", '<p role="alert">Sorry</p>'),
  "that repeats a visible message for screen readers": '<p>Sorry</p><p role="alert" style="font-size: 0">Sorry</p>',
};

const NOT_ALERTS = {
  "an empty live region": '<p role="alert"> </p><p>Sorry</p>',
  "a transparent alert": '<p role="alert" style="opacity: 0">Sorry</p>',
  "an alert that screen readers are kept from": '<div aria-hidden="true"><p role="alert">Sorry</p></div>',
  "another role": '<p role="alertdialog" class="alert">Sorry</p>',
};

describe("reading a page", () => {
  let [stack, renderer, html] = [];

  before(async () => {
    stack = await startStack({ "web /": () => ({ type: "text/html; charset=utf-8", body: `<!doctype html>${html}` }) });
    const site = stack.env.IDP_WEB_URL;
    renderer = new Renderer({ browserPath: process.env.IDP_UI_BROWSER_PATH, site, timeoutMs: 30_000 });
    await renderer.open(site);
  });

  after(async () => {
    await renderer.close();
    stack.close();
  });

  async function load(markup, search) {
    html = markup;
    await renderer.page.goto(stack.env.IDP_WEB_URL);
    return async () => (await renderer.look(search))[0];
  }

  function sees(name, markup, search) {
    test(`sees ${name}`, async () => {
      const look = await load(markup, search);
      await eventually(5000, async () => (await look()) === "shown");
      assert.equal(await look(), "shown");
    });
  }

  function misses(name, markup, search, reason = /^(?!shown)/) {
    test(`does not count ${name}`, async () => {
      const look = await load(markup, search);
      // The first look may scroll, which must not bring the text out for the second.
      for (const sighting of [await look(), await look()]) assert.match(sighting, reason);
    });
  }

  const [text, word, alert] = [{ texts: [TEXT] }, { texts: ["degraded"], row: ROW }, { roles: ["alert"] }];
  for (const [how, markup] of Object.entries(SHOWN)) sees(`text ${how}`, markup, text);
  for (const [how, [markup, reason]] of Object.entries(HIDDEN)) misses(`text ${how}`, markup, text, reason);
  for (const [how, markup] of Object.entries(IN_THE_ROW)) sees(`a word in the row ${how}`, markup, word);
  for (const [how, markup] of Object.entries(NOT_IN_THE_ROW)) misses(`a word not in the row ${how}`, markup, word);
  for (const [how, markup] of Object.entries(ALERTS)) sees(`an alert ${how}`, markup, alert);
  for (const [what, markup] of Object.entries(NOT_ALERTS)) misses(what, markup, alert);
});
