import { parse } from "shell-quote";

export interface Command {
  variables: Record<string, string>;
  file: string;
  args: string[];
}

/** Reads `A=1 env -- B=2 program argument` alike on every system. `$NAME` is replaced from `env`. */
export function parseCommand(field: string, text: string, env: NodeJS.ProcessEnv): Command {
  const words = parse(text, (name) => env[name] ?? "").map((word) => {
    if (typeof word === "string") return word;
    if ("pattern" in word) return word.pattern;
    const syntax = "op" in word ? word.op : "#";
    throw new Error(
      `${field} in stack.json uses "${syntax}", but it runs without a shell. Put such steps in a script or a Make target.`,
    );
  });
  const variables: Record<string, string> = {};
  for (const [index, word] of words.entries()) {
    const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(word) ?? [];
    if (name) variables[name] = value ?? "";
    else if (word !== "env" && word !== "--") return { variables, file: word, args: words.slice(index + 1) };
  }
  throw new Error(`${field} in stack.json names no program: "${text}".`);
}
