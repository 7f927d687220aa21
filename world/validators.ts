import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Ajv, Options, ValidateFunction } from "ajv";
import { parseTimestamp } from "./timestamp";

export const formats = { timestamp: (text: string) => parseTimestamp(text) !== undefined };

export function createAjv(code?: Options["code"]): Ajv {
  const { Ajv } = require("ajv") as typeof import("ajv");
  return new Ajv({
    allErrors: true,
    verbose: true,
    strict: false,
    meta: false,
    validateSchema: false,
    logger: false,
    formats,
    code,
  });
}

/** Where the build keeps a schema's compiled form. The name is a hash, so that an edited schema never meets a stale one. */
export function compiledFile(schemaText: string): string {
  return join(__dirname, "compiled", `${createHash("sha256").update(schemaText).digest("hex").slice(0, 16)}.js`);
}

const validators = new Map<string, ValidateFunction>();

export function validatorOf(file: string): ValidateFunction {
  const validate = validators.get(file) ?? compile(readFileSync(file, "utf8"));
  validators.set(file, validate);
  return validate;
}

function compile(schemaText: string): ValidateFunction {
  const compiled = compiledFile(schemaText);
  // trim() also takes off a byte-order mark.
  return existsSync(compiled) ? require(compiled) : createAjv().compile(JSON.parse(schemaText.trim()));
}
