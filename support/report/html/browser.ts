/** The page's script. Its source is copied into the page, so it can use nothing from outside itself. */
export function enliven(): void {
  const all = <Kind extends HTMLElement>(selector: string, root: ParentNode = document) => [
    ...root.querySelectorAll<Kind>(selector),
  ];
  const one = <Kind extends HTMLElement>(selector: string) => document.querySelector(selector) as Kind;
  const form = one<HTMLFormElement>(".filters");
  const fields = all<HTMLInputElement | HTMLSelectElement>("[name]", form);
  const scenarios = all<HTMLDetailsElement>(".scenario");
  const searched = new Map<HTMLElement, string>();

  function textOf(scenario: HTMLElement): string {
    const text =
      searched.get(scenario) ??
      [
        scenario.dataset.tags,
        scenario.closest(".chapter")?.querySelector("h3")?.textContent,
        ...all(".title, .prose, .step, .data, .reason, .failure", scenario).map((part) => part.textContent),
      ]
        .join(" ")
        .toLowerCase();
    searched.set(scenario, text);
    return text;
  }

  function filter(): void {
    const chosen = fields.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    const { q = "", tag, result }: Record<string, string> = Object.fromEntries(chosen);
    const words = q.toLowerCase().split(/\s+/).filter(Boolean);
    const lists = (list = "", item?: string) => !item || list.split(" ").includes(item);
    for (const scenario of scenarios)
      scenario.hidden = !(
        lists(scenario.dataset.tags, tag) &&
        lists(scenario.dataset.results, result) &&
        words.every((word) => textOf(scenario).includes(word))
      );
    for (const section of all(".chapter, .part")) section.hidden = !section.querySelector(".scenario:not([hidden])");
    const shown = scenarios.filter(({ hidden }) => !hidden).length;
    one("output").textContent = `${chosen.length > 0 ? `${shown} of ` : ""}${scenarios.length} scenarios`;
    one(".no-match").hidden = shown > 0;
    const address = new URL(location.href);
    address.search = String(new URLSearchParams(chosen));
    history.replaceState(null, "", address);
  }

  function clearFilters(): void {
    form.reset();
    filter();
  }

  function reveal(hash: string): void {
    const target = all("[id]").find(({ id }) => [`#${id}`, `#${encodeURI(id)}`].includes(hash));
    if (!target) return;
    if (target.closest("[hidden]")) clearFilters();
    for (let around: Element | null = target; around; around = around.parentElement)
      if (around instanceof HTMLDetailsElement) around.open = true;
    target.scrollIntoView();
    target.querySelector<HTMLElement>(":scope > summary")?.focus({ preventScroll: true });
  }

  function toggle(button: HTMLElement): boolean {
    const expanded = button.ariaExpanded !== "true";
    button.ariaExpanded = String(expanded);
    return expanded;
  }

  const actions: Record<string, (button: HTMLElement) => void> = {
    clear: clearFilters,
    expand(button) {
      const open = toggle(button);
      for (const scenario of scenarios) scenario.open = open;
      button.textContent = open ? "Collapse all" : "Expand all";
    },
    rows(button) {
      const hidden = !toggle(button);
      for (const row of all(".scenario-row", button.closest("tbody") as HTMLElement)) row.hidden = hidden;
    },
    theme() {
      const { dataset } = document.documentElement;
      const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
      dataset.theme = isDark ? "light" : "dark";
    },
    async copy(button) {
      const command = button.previousElementSibling as HTMLElement;
      // Where there is no clipboard, as over plain HTTP, the text is at least selected.
      getSelection()?.selectAllChildren(command);
      await navigator.clipboard.writeText(command.textContent);
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren("Copy"), 1500);
    },
  };

  document.addEventListener("click", ({ target }) => {
    const control = (target as Element).closest<HTMLElement>("[data-action], a");
    // A link to where the reader already is causes no hashchange.
    if (control instanceof HTMLAnchorElement) control.hash === location.hash && reveal(control.hash);
    else if (control) actions[control.dataset.action ?? ""]?.(control);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    one("[name=q]").focus();
  });
  addEventListener("hashchange", () => reveal(location.hash));
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());

  for (const field of fields) field.value = new URLSearchParams(location.search).get(field.name) ?? "";
  filter();
  reveal(location.hash);
}
