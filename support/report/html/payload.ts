interface Field {
  path: string;
  required: boolean;
  /** What the value must be, in words. */
  rule: string;
  description?: unknown;
}

type Schema = Record<string, unknown>;

const isObject = (value: unknown): value is Schema => typeof value === "object" && value !== null;
const json = (value: unknown) => JSON.stringify(value);

/** A keyword that is neither here nor nested is shown as it is written. */
const PHRASES: Record<string, (value: unknown) => string | false> = {
  type: (types) => [types].flat().join(" or "),
  const: (value) => `exactly ${json(value)}`,
  enum: (values) => `one of ${[values].flat().map(json).join(", ")}`,
  minimum: (limit) => `at least ${limit}`,
  maximum: (limit) => `at most ${limit}`,
  minLength: (limit) => limit === 1 && "not empty",
  minItems: (limit) => limit === 1 && "not empty",
  minProperties: (limit) => limit === 1 && "not empty",
  additionalProperties: (allowed) => allowed === false && "no other fields",
  propertyNames: (names) => isObject(names) && "description" in names && `keyed by ${names.description}`,
};

function fieldsOf(schema: unknown, path: string, isRequired: boolean): Field[] {
  if (!isObject(schema)) return [{ path, required: isRequired, rule: schema ? "anything" : "not allowed" }];
  const { $schema, $id, title, description, properties, required, items, ...keywords } = schema;
  const others = isObject(keywords.additionalProperties) ? keywords.additionalProperties : undefined;
  const phrases = Object.entries(keywords)
    .filter(([, value]) => value !== others)
    .map(
      ([keyword, value]) =>
        (Object.hasOwn(PHRASES, keyword) && PHRASES[keyword]?.(value)) || `${keyword}: ${json(value)}`,
    );
  const named = isObject(properties) ? properties : {};
  const needed = Array.isArray(required) ? required : [];
  const inside = (name: string) => (path ? `${path}.${name}` : name);
  return [
    { path, required: isRequired, rule: phrases.join(", ") || "anything", description },
    ...[...new Set([...Object.keys(named), ...needed])].flatMap((name) =>
      fieldsOf(named[name] ?? true, inside(name), needed.includes(name)),
    ),
    ...(others ? fieldsOf(others, inside("*"), true) : []),
    ...(items === undefined ? [] : fieldsOf(items, `${path}[]`, true)),
  ];
}

/** A JSON Schema as a list of fields. One that is not JSON has none: its step says what is wrong with it. */
export function payloadOf(text: string): { title?: string; fields: Field[] } {
  try {
    const schema = JSON.parse(text);
    return { title: schema.title, fields: fieldsOf(schema, "", true) };
  } catch {
    return { fields: [] };
  }
}
