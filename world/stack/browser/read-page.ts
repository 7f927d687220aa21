// These functions run inside the page, so each must hold all that it uses.

export interface Search {
  texts?: string[];
  /** ARIA roles. One is shown when some text of an element with that role is. */
  roles?: string[];
  /** Look only in the row or card of this label, which ends where its neighbours' begin. Case is then ignored. */
  row?: { label: string; neighbours: string[] };
}

/** "shown", "absent", or why a person cannot read the text. */
export type Sighting = string;

/** Runs before the page's scripts, which may close a shadow root, or give a name such as Text to something of theirs. */
export function prepareToRead(): void {
  const builtIns = { CSSStyleSheet, DOMRect, Element, HTMLSlotElement, OffscreenCanvas, Range, SVGElement, Text };
  Object.defineProperty(window, Symbol.for("stackproof.builtIns"), { value: builtIns });
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (init) {
    const root = attachShadow.call(this, init);
    Object.defineProperty(this, Symbol.for("stackproof.shadowRoot"), { value: root, configurable: true });
    return root;
  };
}

export function isFrameShown(frame: Element): boolean {
  const { right, bottom } = frame.getBoundingClientRect();
  const isOnPage = right + scrollX > 0 && bottom + scrollY > 0;
  return isOnPage && frame.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** A sighting for each text, and then for each role. */
export function readPage({ texts = [], roles = [], row }: Search): Sighting[] {
  type Point = { x: number; y: number };
  type Span = { start: number; end: number };
  type Box = Span & { element: Element; parent?: Box; children: Box[] };
  /** A text node, or the text of a ::before or ::after. */
  type Piece = Span & { box: Box; style: CSSStyleDeclaration; node?: Text };

  const {
    CSSStyleSheet,
    DOMRect,
    Element,
    HTMLSlotElement,
    OffscreenCanvas,
    Range,
    SVGElement,
    Text,
  }: typeof globalThis = Reflect.get(window, Symbol.for("stackproof.builtIns")) ?? window;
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
  const textOf = (piece: Span, span = piece) =>
    plain(prose.slice(Math.max(piece.start, span.start), Math.min(piece.end, span.end)));
  const wordsIn = (span: Span) => piecesOf(span).filter((piece) => textOf(piece, span));
  const lineage = (box?: Box): Box[] => (box ? [box, ...lineage(box.parent)] : []);
  const generatedStyles = (element: Element) =>
    ["::before", "::after"]
      .map((pseudo) => getComputedStyle(element, pseudo))
      .filter(({ content }) => content !== "none");
  const filterAmount = ({ filter }: CSSStyleDeclaration, name: string, otherwise: number) =>
    Number.parseFloat(filter.split(`${name}(`)[1] ?? String(otherwise));
  const holds = (area: DOMRect, { x, y }: Point) =>
    x >= area.left && x < area.right && y >= area.top && y < area.bottom;

  const palette = new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  /** Painting is the one way to bring every CSS colour space to red, green, blue and alpha. */
  function channels(colour: string): number[] {
    palette.reset();
    palette.fillStyle = colour;
    palette.fillRect(0, 0, 1, 1);
    return Array.from(palette.getImageData(0, 0, 1, 1).data);
  }
  const alpha = (colour: string) => (channels(colour)[3] ?? 255) / 255;
  const alike = (a: string, b: string) =>
    channels(a).every((value, index) => Math.abs(value - (channels(b)[index] ?? 0)) <= 6);

  function occurrences(text: string, anyCase = false): Span[] {
    const letters = Array.from(plain(text), (letter) =>
      letter === " " ? "\\s+" : letter.replace(/[$()*+./?[\\\]^{|}]/, "\\$&"),
    );
    const found = Array.from(prose.matchAll(new RegExp(letters.join("[\\u00ad\\u200b]*"), "gi")));
    const rightCase = (span: Span) =>
      piecesOf(span).every(
        (piece) => piece.style.textTransform !== "none" || plain(text).includes(textOf(piece, span)),
      );
    return found
      .map((match) => ({ start: match.index, end: match.index + match[0].length }))
      .filter((span) => anyCase || rightCase(span));
  }

  /** A point in the first letters of the text. */
  function spotOf({ node, box, start, end }: Piece, span: Span): Point | undefined {
    const range = new Range();
    if (node) range.setStart(node, Math.max(span.start, start) - start);
    if (node) range.setEnd(node, Math.min(span.end, end) - start);
    const areas = node ? Array.from(range.getClientRects()) : [box.element.getBoundingClientRect()];
    const area = areas.find(({ width, height }) => width >= 1 && height >= 5);
    return area && { x: area.x + Math.min(area.width / 2, 12), y: area.y + area.height / 2 };
  }

  /** Scrolls only what a person can, which scrollIntoView does not keep to. `height` is a share of the box's. */
  function scrollTowards(spot: Point | undefined, element: Element, height: number): void {
    const isPage = element === document.documentElement;
    const { overflowX, overflowY } = getComputedStyle(
      isPage && getComputedStyle(element).overflow === "visible" ? document.body : element,
    );
    const scrolls = isPage ? /auto|scroll|visible/ : /auto|scroll/;
    const area = isPage ? new DOMRect(0, 0, innerWidth, innerHeight) : element.getBoundingClientRect();
    (isPage ? window : element).scrollBy({
      left: spot && scrolls.test(overflowX) ? spot.x - area.x - area.width / 2 : 0,
      top: spot && scrolls.test(overflowY) ? spot.y - area.y - area.height * height : 0,
      behavior: "instant",
    });
  }

  function isOpaque(style: CSSStyleDeclaration): boolean {
    const { backgroundColor, backgroundImage, backgroundSize, opacity, filter, maskImage, mixBlendMode } = style;
    if (opacity !== "1" || filter !== "none" || maskImage !== "none" || mixBlendMode !== "normal") return false;
    const isSolidGradient = /^[\w-]+-gradient\(/.test(backgroundImage) && !/rgba|\//.test(backgroundImage);
    return alpha(backgroundColor) === 1 || (isSolidGradient && backgroundSize === "auto");
  }

  /** A layer may have been hit on its ::before or ::after, as when a link is stretched over a card. */
  function covers(layer: Element, element: Element, spot: Point): boolean {
    if (!layer.checkVisibility({ opacityProperty: true })) return false;
    const overlays = generatedStyles(layer).filter(({ position }) => /absolute|fixed/.test(position));
    const isBeneath = layer.contains(element) && (overlays.length > 0 || layer.matches("html, body"));
    const byOverlay = isBeneath || !holds(layer.getBoundingClientRect(), spot);
    return byOverlay ? overlays.length > 0 && overlays.every(isOpaque) : isOpaque(getComputedStyle(layer));
  }

  /** The one colour behind a text, or nothing where an image or a blend leaves it unknown. */
  function backdrop(beneath: Element[]): string | undefined {
    for (const element of beneath) {
      const style = getComputedStyle(element);
      const painted =
        style.backgroundImage !== "none" || style.boxShadow.includes("inset") || style.mixBlendMode !== "normal";
      if (painted || generatedStyles(element).length > 0 || element.matches("img, video, canvas, svg, svg *"))
        return undefined;
      if (alpha(style.backgroundColor) > 0) return style.backgroundColor;
    }
    const canvasIsWhite =
      getComputedStyle(document.documentElement).colorScheme === "normal" &&
      !document.querySelector("meta[name=color-scheme]");
    return canvasIsWhite && window === top ? "white" : undefined;
  }

  function obstacleAt(spot: Point, element: Element, ancestors: Element[], ink?: string): string | undefined {
    if (!holds(new DOMRect(0, 0, innerWidth, innerHeight), spot)) return "off the page";
    // Behind a modal dialog nothing can be hit, though all of it can be read.
    if (document.querySelector(":modal") && !element.closest(":modal")) return undefined;
    const root = element.getRootNode() as Document | ShadowRoot;
    const layers = root.elementsFromPoint(spot.x, spot.y);
    // The list of layers leaves out an element whose text has overflowed it.
    const depth = root.elementFromPoint(spot.x, spot.y) === element ? 0 : layers.indexOf(element);
    if (depth < 0) return "clipped";
    if (layers.slice(0, depth).some((layer) => covers(layer, element, spot))) return "covered by another element";
    // Table rows and the body paint where they cannot be hit, so the ancestors have to agree.
    const behind = [backdrop(layers.slice(depth)), backdrop(ancestors)];
    return behind.every((colour) => ink && colour && alike(ink, colour))
      ? "in the colour of its background"
      : undefined;
  }

  /** The one colour of a text, if it has one. */
  function inkOf({ style, box }: Piece, styles: CSSStyleDeclaration[]): string | undefined {
    if (box.element instanceof SVGElement)
      return style.fill === "none" && style.stroke === "none" ? "transparent" : undefined;
    const outlined = style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px";
    return outlined || styles.some(({ backgroundClip }) => backgroundClip === "text")
      ? undefined
      : style.webkitTextFillColor;
  }

  function obstacleInStyle(piece: Piece, styles: CSSStyleDeclaration[]): string | undefined {
    const ink = inkOf(piece, styles);
    const opacity = styles.reduce(
      (product, style) => product * Number(style.opacity) * filterAmount(style, "opacity", 1),
      ink ? alpha(ink) : 1,
    );
    if (opacity < 0.05) return "transparent";
    const legibleBlur = Number.parseFloat(piece.style.fontSize) / 4;
    return styles.some((style) => filterAmount(style, "blur", 0) > legibleBlur) ? "blurred" : undefined;
  }

  function obstacle(piece: Piece, span: Span): string | undefined {
    const { style, box, node } = piece;
    const ancestors = lineage(box).map(({ element }) => element);
    const element = ancestors.find((each) => getComputedStyle(each).display !== "contents");
    const isFolded = style.contentVisibility === "hidden" || box.element.matches("details:not([open])");
    if (style.visibility !== "visible" || isFolded || !element?.checkVisibility()) return "hidden";
    const styles = [...(node ? [] : [style]), ...ancestors.map((each) => getComputedStyle(each))];

    let found: string | undefined;
    // A fixed banner may cover one part of the window and not another.
    for (const height of [undefined, 0.5, 0.1, 0.9]) {
      if (height) for (const ancestor of ancestors) scrollTowards(spotOf(piece, span), ancestor, height);
      const spot = spotOf(piece, span);
      if (!spot) return "too small to read";
      found = obstacleAt(spot, element, ancestors, inkOf(piece, styles));
      if (!found) break;
    }
    // This comes after the scrolling, which is what makes some pages fade their text in.
    return obstacleInStyle(piece, styles) ?? found;
  }

  function sighting(spans: Span[]): Sighting {
    let reason = "absent";
    for (const span of spans) {
      const found = wordsIn(span)
        .map((piece) => obstacle(piece, span))
        .find(Boolean);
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
    const before = wordsIn({ start: shared?.start ?? start, end: start });
    const after = wordsIn({ start: end, end: shared?.end ?? end });
    const previous = Math.max(...edges.map((edge) => edge.end).filter((edge) => edge <= start));
    const next = Math.min(...edges.map((edge) => edge.start).filter((edge) => edge >= end));
    // The first and last rows have as many loose cells as lie between two rows, and no banner or legend.
    const loose = wordsIn(Number.isFinite(next) ? { start: end, end: next } : { start: previous, end: start }).length;
    return {
      start: Number.isFinite(previous) ? previous : (before.reverse().slice(0, loose).at(-1)?.start ?? start),
      end: Number.isFinite(next) ? next : (after.slice(0, loose).at(-1)?.end ?? end),
    };
  }

  /** Where the words of elements with this role are, there or elsewhere: a live region may repeat a visible text. */
  function wordsWithRole(role: string): Span[] {
    const announced = pieces.filter((piece) => {
      const elements = lineage(piece.box).map(({ element }) => element);
      const hasRole = elements.some((element) => element.role?.toLowerCase().trim().split(/\s+/)[0] === role);
      return textOf(piece) && hasRole && !elements.some(({ ariaHidden }) => ariaHidden === "true");
    });
    return announced.flatMap((piece) => occurrences(textOf(piece)));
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
  // Text that is inert or ignores the pointer is still readable, and has to be hit to be found.
  const hittable = new CSSStyleSheet();
  hittable.replaceSync("*, ::before, ::after { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(hittable);
  const inert = document.querySelectorAll("[inert]");
  for (const element of inert) element.toggleAttribute("inert");
  const sightings = [...texts.map(search), ...roles.map(wordsWithRole)].map(sighting);
  for (const element of inert) element.toggleAttribute("inert");
  document.adoptedStyleSheets.pop();
  return sightings;
}
