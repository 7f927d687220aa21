import { isAlias, isMap, isScalar, LineCounter, type ParsedNode, parseDocument, type Scalar, type YAMLMap } from "yaml";
import { isObject, type Json, mapping, tagged } from "../../world/plugin/protocol";
import { messageOf } from "../../world/rule";
import { DEEPEST_NESTING } from "./json-file";
import { SCALAR_TYPES } from "./yaml-scalars";

/** Counted with every alias written out, since a few lines of them can stand for billions of values. */
const MOST_VALUES = 1_000_000;
const STANDARD_TAG = "tag:yaml.org,2002:";

type Pair = [Json, Json];

/** Reads one YAML document as PyYAML's safe_load does. `name` stands for the text in errors. */
export function parseYaml(text: string, name: string): Json {
  const lineCounter = new LineCounter();
  const anchors = new Map<string, { value: Json; size: number }>();
  let size = 0;

  function refuse(offset: number, cause: string): never {
    const { line, col } = lineCounter.linePos(offset);
    throw new Error(`${name}:${line}:${col}: ${cause}.`);
  }

  function read(node: ParsedNode | null, depth: number): Json {
    if (!node) return null;
    const [offset] = node.range;
    if (depth > DEEPEST_NESTING) refuse(offset, `nested deeper than the limit of ${DEEPEST_NESTING} levels`);
    if (isAlias(node)) {
      const anchor = anchors.get(node.source) ?? refuse(offset, `*${node.source} has no finished anchor before it`);
      size += anchor.size;
      if (size > MOST_VALUES) refuse(offset, `its aliases stand for more than the limit of ${MOST_VALUES} values`);
      return anchor.value;
    }
    const sizeBefore = size++;
    const type = node.tag?.replace(STANDARD_TAG, "");
    const known = isScalar(node) ? Object.keys(SCALAR_TYPES) : isMap(node) ? ["map", "set"] : ["seq"];
    if (type && !known.includes(type))
      refuse(offset, `the tag ${node.tag?.replace(STANDARD_TAG, "!!")} cannot be read`);
    let value: Json;
    if (isScalar(node)) value = readScalar(node, type);
    else if (!isMap(node)) value = node.items.map((item) => read(item as ParsedNode, depth + 1));
    else if (type === "set")
      value = tagged(
        "set",
        readPairs(node, depth + 1).map(([key]) => key),
      );
    else value = mapping(readPairs(node, depth + 1));
    if (node.anchor) anchors.set(node.anchor, { value, size: size - sizeBefore });
    return value;
  }

  function readScalar({ source, type: style, range }: Scalar.Parsed, tag?: string): Json {
    if (!tag && style !== "PLAIN") return source;
    const type = tag ? SCALAR_TYPES[tag] : Object.values(SCALAR_TYPES).find(({ implied }) => implied?.test(source));
    try {
      return type?.read(source) ?? null;
    } catch (error) {
      return refuse(range[0], `${source} cannot be read: ${messageOf(error)}. If it is text, put it in quotes`);
    }
  }

  /** Later pairs win, so a mapping's own come after those that "<<" merges in. */
  function readPairs({ items }: YAMLMap.Parsed, depth: number): Pair[] {
    const merged: Pair[] = [];
    const own: Pair[] = [];
    for (const { key, value } of items) {
      if (!isScalar(key) && !isAlias(key))
        refuse(key.range[0], "a key must be a single value. If this is text, such as {{ name }}, put it in quotes");
      if (!isScalar(key) || key.type !== "PLAIN" || key.source !== "<<") {
        own.push([read(key, depth), read(value, depth)]);
        continue;
      }
      for (const source of [read(value, depth)].flat().toReversed()) {
        if (!isObject(source)) refuse(key.range[0], '"<<" merges only mappings');
        merged.push(...(source.$as === "pairs" ? (source.value as Pair[]) : Object.entries(source)));
      }
    }
    return [...merged, ...own];
  }

  const options = { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter };
  const { contents, errors } = parseDocument(text.replace(/\r\n?/g, "\n"), options);
  const [error] = errors;
  if (error?.code === "MULTIPLE_DOCS") refuse(error.pos[0], "a second document starts here; a file holds one contract");
  if (error) refuse(error.pos[0], `not valid YAML: ${error.message}`);
  return read(contents, 0);
}
