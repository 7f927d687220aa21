import { IMPATIENT } from "../check";
import { page } from "../server/portal";

const [NEW_LABEL, MARKUP, DEGRADED, ALERT, UNCAUGHT] = [
  "shows a label that it has never seen",
  "keeps markup in a label as text",
  "says which component is degraded",
  "shows an alert when its request fails",
  "throws no uncaught error",
].map((rule) => ({
  home: `portal-rendering:the home page ${rule}`,
  status: `portal-rendering:the status page ${rule}`,
}));

const both = Object.values;
/** Each page breaks the rule in a way of its own. */
const broken = (home, status) => ({ "web /": page("/", home), "web /status": page("/status", status), env: IMPATIENT });

// biome-ignore format: a table reads best with a row to a line
const faults = {
  "labels that are fixed, or cut short": [
    broken({ asText: () => "IDP BFF" }, { asText: (label) => label.slice(0, 15).replaceAll("<", "&lt;") }),
    [...both(NEW_LABEL), ...both(MARKUP), DEGRADED.home], /did not show "(Quartz|<b id|degraded" beside)/,
  ],
  "labels as markup, always or only in a hidden copy": [
    broken({ asText: (label) => label }, { asText: (label) => `${label.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}<i hidden>${label}</i>` }),
    both(MARKUP), /did not show "<b id|turned text into markup/,
  ],
  "degraded told by colour, or only in a banner": [
    broken(
      { list: (all) => all.map(({ label, status }) => `<p class="${status}">${label} ●</p>`).join("") },
      { list: (all) => `<p>1 degraded</p>${all.map(({ label }) => `<p>${label}</p>`).join("")}` },
    ),
    both(DEGRADED), /did not show "degraded" beside "Basalt Queue"/,
  ],
  "a failure without the role, or an alert only for a bad status": [
    broken({ failure: () => "<p>Sorry</p>" }, { failure: (error) => (error instanceof TypeError ? "" : '<p role="alert">Sorry</p>') }),
    both(ALERT), /did not show an element with the role "alert"/,
  ],
  "an error after rendering, or a rejection after a failure": [
    broken(
      { show: (main, html) => { main.innerHTML = html; setTimeout(() => JSON.parse("{"), 50); } },
      { failure: (error) => { Promise.reject(error); return '<p role="alert">Sorry</p>'; } },
    ),
    both(UNCAUGHT), /threw an uncaught error.*(JSON|HTTP 500)/s,
  ],
};

export const rendering = { groups: ["portal-rendering"], faults };
