// The last step of the build. Loading ajv and compiling would otherwise take a seventh of a short run.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { _ } from "ajv";
import standaloneCode from "ajv/dist/standalone";
import { globSync } from "tinyglobby";
import { compiledFile, createAjv } from "../world/validators";
import { packageFile } from "./package";

for (const file of globSync(["features/**/*.schema.json", "schemas/{stack,plugin}.schema.json"], {
  cwd: packageFile(),
  absolute: true,
})) {
  const text = readFileSync(file, "utf8");
  const ajv = createAjv({ source: true, formats: _`require("../validators").formats` });
  mkdirSync(dirname(compiledFile(text)), { recursive: true });
  writeFileSync(compiledFile(text), standaloneCode(ajv, ajv.compile(JSON.parse(text))));
}
