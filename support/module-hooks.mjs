// Node.js module hooks, by which a user's ES module can be TypeScript, and finds "stackproof" without an install.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const OUR_URL = "stackproof:plugins";
let ourSource = "";

export const importModule = (url) => import(url);

export function initialize({ base, names }) {
  ourSource = `import { createRequire } from "node:module";
    export const { ${names} } = createRequire(${JSON.stringify(base)})(${JSON.stringify(base)});`;
}

export async function resolve(specifier, context, next) {
  if (specifier === "stackproof") return { url: OUR_URL, shortCircuit: true };
  // TypeScript names a neighbour by its compiled name, or without an extension.
  const sources = specifier.startsWith(".")
    ? [specifier.replace(/\.(m?)js$/, ".$1ts"), `${specifier}.ts`, `${specifier}/index.ts`]
    : [];
  let firstError;
  for (const candidate of [specifier, ...sources]) {
    try {
      return await next(candidate, context);
    } catch (error) {
      firstError ??= error;
    }
  }
  throw firstError;
}

export function load(url, context, next) {
  if (url === OUR_URL) return { format: "module", source: ourSource, shortCircuit: true };
  if (!/^file:.*\.m?ts$/.test(url)) return next(url, context);
  const typescript = createRequire(import.meta.url)("typescript");
  const fileName = fileURLToPath(url);
  const { outputText, diagnostics } = typescript.transpileModule(readFileSync(fileName, "utf8"), {
    fileName,
    reportDiagnostics: true,
    compilerOptions: { target: "es2023", module: "esnext", inlineSourceMap: true },
  });
  if (diagnostics.length > 0)
    throw new SyntaxError(typescript.formatDiagnostics(diagnostics, typescript.createCompilerHost({})));
  return { format: "module", source: outputText, shortCircuit: true };
}
