// These functions run inside the page, so each must hold all that it uses.

export interface Search {
  texts: string[];
  /** Look only in the row or card of this label, which ends where its neighbours' begin. Case is then ignored. */
  row?: { label: string; neighbours: string[] };
}

/** "shown", "absent", or why a person cannot read the text. */
export type Sighting = string;

export function rememberClosedShadowRoots(): void {
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (init) {
    const root = attachShadow.call(this, init);
    Object.defineProperty(this, Symbol.for("stackproof.shadowRoot"), { value: root, configurable: true });
    return root;
  };
}

export function readPage({ texts, row }: Search): Sighting[] {
  type Span = { start: number; end: number };
  type Box = Span & { element: Element; parent?: Box; children: Box[] };
  /** A text node, or the text of a ::before or ::after. */
  type Piece = Span & { box: Box; style: CSSStyleDeclaration; node?: Text };

  let prose = "";
  const pieces: Piece[] = [];

  function add(text: string, box: Box, style: CSSStyleDeclaration, node?: Text): void {
    pieces.push({ start: prose.length, end: prose.length + text.length, box, style, node });
    prose += text;
  }

  function addGenerated(box: Box, pseudo: string): void {
    const style = getComputedStyle(box.element, pseudo);
    const text = /^"(.+)"$/.exec(style.content)?.[1];
    if (text && style.display !== "none") add(text, box, style);
  }

  function childrenOf(element: Element): Node[] {
    const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    const shadow: ShadowRoot | undefined =
      element.shadowRoot ?? Reflect.get(element, Symbol.for("stackproof.shadowRoot"));
    return slotted.length > 0 ? slotted : Array.from((shadow ?? element).childNodes);
  }

  function read(element: Element, parent?: Box): void {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const gap = /^(inline|contents)/.test(style.display) && element.localName !== "br" ? "" : " ";
    prose += gap;
    const box: Box = { element, parent, children: [], start: prose.length, end: prose.length };
    parent?.children.push(box);
    addGenerated(box, "::before");
    for (const child of childrenOf(element)) {
      if (child instanceof Element) read(child, box);
      else if (child instanceof Text) add(child.data, box, style, child);
    }
    addGenerated(box, "::after");
    box.end = prose.length;
    prose += gap;
  }

  const overlap = (a: Span, b: Span) => a.start < b.end && b.start < a.end;
  const piecesOf = (span: Span) => pieces.filter((piece) => overlap(piece, span));
  const plain = (text: string) =>
    text
      .replace(/[\u00ad\u200b]/g, "")
      .replace(/\s+/g, " ")
      .trim();
  const lineage = (box?: Box): Box[] => (box ? [box, ...lineage(box.parent)] : []);
  const alpha = (colour: string) => Number(/(?:^rgba\(.*,|\/)\s*([\d.]+)\)$/.exec(colour)?.[1] ?? 1);

  function occurrences(text: string, anyCase = false): Span[] {
    const letters = Array.from(plain(text), (letter) =>
      letter === " " ? "\\s+" : letter.replace(/[$()*+./?[\\\]^{|}]/, "\\$&"),
    );
    const found = Array.from(prose.matchAll(new RegExp(letters.join("[\\u00ad\\u200b]*"), "gi")));
    const rightCase = (span: Span) =>
      piecesOf(span).every(({ start, end, style }) => {
        const part = plain(prose.slice(Math.max(start, span.start), Math.min(end, span.end)));
        return style.textTransform !== "none" || plain(text).includes(part);
      });
    return found
      .map((match) => ({ start: match.index, end: match.index + match[0].length }))
      .filter((span) => anyCase || rightCase(span));
  }

  function rectangle({ node, box, start, end }: Piece, span: Span): DOMRect | undefined {
    if (!node) return box.element.getBoundingClientRect();
    const range = new Range();
    range.setStart(node, Math.max(span.start, start) - start);
    range.setEnd(node, Math.min(span.end, end) - start);
    return Array.from(range.getClientRects()).find(({ width, height }) => width >= 1 && height >= 3);
  }

  function isOpaque(element: Element): boolean {
    const style = getComputedStyle(element);
    return (
      alpha(style.backgroundColor) === 1 && style.opacity === "1" && element.checkVisibility({ opacityProperty: true })
    );
  }

  /** The one colour behind a text, or nothing where an image or a blend leaves it unknown. */
  function backdrop(beneath: Element[]): string | undefined {
    for (const element of beneath) {
      const style = getComputedStyle(element);
      const decorated = ["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).content !== "none");
      const painted =
        style.backgroundImage !== "none" || style.boxShadow.includes("inset") || style.mixBlendMode !== "normal";
      if (decorated || painted || element.matches("img, video, canvas, svg, svg *")) return undefined;
      if (alpha(style.backgroundColor) > 0) return style.backgroundColor;
    }
    const canvasIsWhite =
      getComputedStyle(document.documentElement).colorScheme === "normal" &&
      !document.querySelector("meta[name=color-scheme]");
    return canvasIsWhite && window === top ? "rgb(255, 255, 255)" : undefined;
  }

  function obstacleAt(x: number, y: number, element: Element, ink?: string): string | undefined {
    const layers = (element.getRootNode() as Document | ShadowRoot).elementsFromPoint(x, y);
    const depth = layers.indexOf(element);
    if (depth < 0) return "clipped or off the page";
    if (layers.slice(0, depth).some((layer) => !element.contains(layer) && isOpaque(layer)))
      return "covered by another element";
    return ink && ink === backdrop(layers.slice(depth)) ? "in the colour of its background" : undefined;
  }

  function obstacle(piece: Piece, span: Span): string | undefined {
    const { style } = piece;
    const boxes = lineage(piece.box).map(({ element }) => ({ element, style: getComputedStyle(element) }));
    const element = boxes.find((box) => box.style.display !== "contents")?.element;
    if (style.visibility !== "visible" || !element?.checkVisibility()) return "hidden";
    const outlined = style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px";
    const filledByBackground = boxes.some((box) => box.style.backgroundClip === "text");
    const ink = outlined || filledByBackground || element instanceof SVGElement ? undefined : style.webkitTextFillColor;
    const opacity = boxes.reduce((product, box) => product * Number(box.style.opacity), ink ? alpha(ink) : 1);
    if (opacity < 0.05) return "transparent";

    let found: string | undefined;
    for (const block of [undefined, "center", "start", "end"] as const) {
      if (block) element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      const area = rectangle(piece, span);
      if (!area) return "too small to read";
      // Behind a modal dialog nothing can be hit, though all of it can be read.
      if (document.querySelector(":modal") || element.closest("[inert]")) return undefined;
      const [x, y] = [area.x + Math.min(area.width / 2, 12), area.y + area.height / 2];
      found = obstacleAt(x, y, element, ink);
      if (!found) return undefined;
    }
    return found;
  }

  function sighting(spans: Span[]): Sighting {
    let reason = "absent";
    for (const span of spans) {
      const legible = piecesOf(span).filter(({ start, end }) =>
        plain(prose.slice(Math.max(start, span.start), Math.min(end, span.end))),
      );
      const found = legible.map((piece) => obstacle(piece, span)).find(Boolean);
      if (!found) return "shown";
      reason = found;
    }
    return reason;
  }

  /** The largest element around a label that holds no neighbour, with the loose cells beside it in a flat grid. */
  function rowAround(label: Span, neighbours: Span[]): Span {
    const isShared = (box: Box) => neighbours.some((neighbour) => overlap(box, neighbour));
    const own = lineage(piecesOf(label)[0]?.box).findLast((box) => !isShared(box));
    const shared = own?.parent ?? piecesOf(label)[0]?.box;
    const edges = [...neighbours, ...(shared?.children.filter(isShared) ?? [])].filter(
      (edge) => shared && overlap(edge, shared),
    );
    const { start, end } = own ?? label;
    const before = edges.filter((edge) => edge.end <= start).map((edge) => edge.end);
    const after = edges.filter((edge) => edge.start >= end).map((edge) => edge.start);
    return { start: before.length > 0 ? Math.max(...before) : start, end: Math.min(shared?.end ?? end, ...after) };
  }

  function search(text: string): Span[] {
    if (!row) return occurrences(text);
    const neighbours = row.neighbours.flatMap((label) => occurrences(label));
    if (neighbours.length === 0) return [];
    const rows = occurrences(row.label)
      .filter((label) => sighting([label]) === "shown")
      .map((label) => rowAround(label, neighbours));
    return occurrences(text, true).filter((word) => rows.some((span) => overlap(word, span)));
  }

  read(document.documentElement);
  // Text that ignores the pointer is still readable, and has to be hit to be found.
  const hittable = new CSSStyleSheet();
  hittable.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(hittable);
  const sightings = texts.map((text) => sighting(search(text)));
  document.adoptedStyleSheets.pop();
  return sightings;
}
