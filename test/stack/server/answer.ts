/** An answer is plain data until it is sent, so that a variant can change any part of it. */
export const json = (body, type = "application/json", status = 200) => ({ status, type, json: body });

export const refusal = (status) => json({ error: status }, undefined, status);

export const redirect = (location, ...cookies) => ({ status: 302, location, cookies });

/** A change replaces parts of the answer. Its `fields` are paths into the JSON; undefined removes one. */
export function changed(answer, { fields = {}, ...parts } = {}) {
  const result = { ...answer, json: structuredClone(answer.json), ...parts };
  for (const [path, value] of Object.entries(fields)) {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((parent, key) => parent[key], result.json)[keys.at(-1)] = value;
  }
  return result;
}

/** `deliver` takes over once the headers are set, for what can go wrong on the wire. */
export function send(response, { status, type, location, cookies, headers, json, body, deliver }) {
  response.statusCode = status;
  for (const [name, value] of Object.entries({ "content-type": type, location, "set-cookie": cookies, ...headers })) {
    if (value) response.setHeader(name, value);
  }
  const text = body ?? JSON.stringify(json) ?? "";
  if (deliver) deliver(response, text);
  else response.end(text);
}
