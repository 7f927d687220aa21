import { IMPATIENT } from "../check";
import { MANIFEST } from "../server";
import { page } from "../server/portal";

const SHELL = "ui-profile:web root returns HTML document shell";
const TITLE = "ui-profile:web document shell includes a title";
const HOME = "ui-profile:web root renders live portal summary content";
const STATUS = "ui-profile:status route renders detailed portal summary content";
const MODE = "ui-profile:web mode declaration is valid (static)";

const edited =
  (from, to) =>
  ({ body }) => ({ body: body.replace(from, to) });
const inVain = (variant) => ({ ...variant, env: IMPATIENT });
const declaring = (changes) => ({ manifest: { capabilities: { ...MANIFEST.capabilities, ...changes } } });
const lateStyleSheet = {
  status: 200,
  type: "text/css",
  deliver: (response) => setTimeout(() => response.end("h1 { display: none }"), 1300),
};
const HEADINGS = "<h1>Detailed IDP status</h1><h2>Publication Path</h2><h2>Observed Components</h2>IDP BFF";

// biome-ignore format: a table reads best with a row to a line
const faults = {
  "a home page without its heading": [inVain({ "web /": edited("System Status", "Welcome") }), HOME, /did not show "System Status" within 4000 ms.*Welcome/s],
  "a status page with hidden guidance": [inVain({ "web /status": edited("<h2>Publication", "<h2 style=opacity:0>Publication") }), STATUS, /"Publication Path" \(it is there, but transparent\)/],
  "a script that throws before it renders": [inVain({ "web /status": edited("<script>", "<script>missing();") }), STATUS, /an empty page.*uncaught error: missing is not defined/s],
  "a script that never yields": [inVain({ "web /status": edited("<script>", "<script>for (;;);") }), STATUS, /a page that does not respond/],
  "labels that the BFF does not report": [inVain({ "bff /api/portal/summary": { fields: { components: [{ label: "Ledger" }] } } }), [HOME, STATUS], /did not show the label of a live component.*"Ledger"/s],
  "no IDP BFF, where there is no summary to ask": [inVain({ ...declaring({ status: { enabled: false } }), "web /": page("/", { list: () => "Ledger" }) }), HOME, /live component.*"IDP BFF"/s],
  "a heading that a slow style sheet hides": [inVain({ "web /status": { body: `<link rel="stylesheet" href="/late.css">${HEADINGS}` }, "web /late.css": lateStyleSheet }), STATUS, /did not show "Detailed IDP status"/],
  "a script that leads to an error page with the right words": [inVain({ "web /status": { body: "<script>location.replace('/gone')</script>" }, "web /gone": { type: "text/html", body: HEADINGS } }), STATUS, /\/gone answered 404/],
  "the right page with a 404": [{ "web /status": { status: 404 } }, STATUS, /actual: +404/],
  "the right pages with a 500": [{ "web *": { status: 500 } }, [SHELL, TITLE, HOME, STATUS], /actual: +500/],
  "a page that redirects": [{ "web /status": { status: 302, location: "/" } }, STATUS, /redirects are not followed/],
  "a page that fails only in a browser": [{ "web /status": (_, { headers }) => ({ status: headers["sec-fetch-dest"] ? 500 : 200 }) }, STATUS, /wrong status in a browser/],
  "a shell without a media type": [{ "web /": { type: undefined } }, SHELL, /no Content-Type header/],
  "html and title tags only in a comment, a script and SVG": [{ "web /": edited(/<html.*<\/title>/, "<!-- <html><title>A</title> --><script>'<html><title>A</title>'</script><svg><title>A</title></svg>") }, [SHELL, TITLE], /not an HTML document|none outside comments/],
  "tags that only begin right": [{ "web /": edited(/<html.*<\/title>/, "<html-shell><title-bar>A</title-bar>") }, [SHELL, TITLE], /not an HTML document|has no title/],
  "a blank title": [{ "web /": edited("Portal", " ") }, TITLE, /an empty one/],
  "an unknown mode": [declaring({ ui: { enabled: true, mode: "static" } }), MODE, /not a known mode.*"static"/s],
};

export const pages = { groups: ["ui-profile"], faults };
