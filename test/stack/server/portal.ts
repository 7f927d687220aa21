const HEADINGS = {
  "/": "<h1>System Status</h1><h2>Observed Components</h2>",
  "/status": "<h1>Detailed IDP status</h1><h2>Publication Path</h2><h2>Observed Components</h2>",
};

/** The parts of a sound page. A variant's `portal` replaces some. The functions run in the browser. */
const SOUND = {
  extra: "",
  load: async () => {
    const response = await fetch("/api/portal/summary");
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response.json();
  },
  asText: (label) => label.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  list: (components) => `<ul>${components.map(({ label, status }) => `<li>${label} <i>${status}</i>`).join("")}</ul>`,
  failure: () => '<p role="alert">The summary is unavailable.</p>',
  show: (main, html) => {
    main.innerHTML = html;
  },
};

export function page(path, parts) {
  const { extra, load, asText, list, failure, show } = { ...SOUND, ...parts };
  const body = `<!doctype html><html lang="en"><title>Portal</title><main></main>${extra}<script>
    (${load})()
      .then(({ components }) => (${list})(components.map((each) => ({ ...each, label: (${asText})(each.label) }))))
      .catch(${failure})
      .then((html) => (${show})(document.querySelector("main"), ${JSON.stringify(HEADINGS[path])} + html));
  </script></html>`;
  return { status: 200, type: "text/html", body };
}
