import { findNodeAtLocation, type JSONPath, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import { readTextFile, shortPath } from "./text-file";

export const DEEPEST_NESTING = 100;

const SYNTAX_ERRORS: Record<string, string> = {
  InvalidCommentToken: "JSON has no comments",
  InvalidSymbol: "unexpected text; names and strings need straight double quotes",
  PropertyNameExpected: "a field name is expected; JSON allows no comma before a closing brace",
  ValueExpected: "a value is expected; JSON allows no comma before a closing bracket",
  InvalidEscapeCharacter: "a backslash must be doubled; in paths, / works everywhere",
};

/** A strict JSON file, whose errors name their line and column. */
export class JsonFile {
  readonly value: unknown;
  private readonly text: string;

  constructor(
    private readonly file: string,
    largestMib: number,
  ) {
    this.text = readTextFile(file, largestMib);
    this.checkSyntax();
    this.value = JSON.parse(this.text);
  }

  /** "file:line:column" of the value at a path, or of the nearest one around it. */
  placeOf(path: JSONPath): string {
    const tree = parseTree(this.text);
    const node = tree && findNodeAtLocation(tree, path);
    return node || path.length === 0 ? this.place(node?.offset ?? 0) : this.placeOf(path.slice(0, -1));
  }

  private place(offset: number): string {
    const lines = this.text.slice(0, offset).split(/\r\n|\r|\n/);
    return `${shortPath(this.file)}:${lines.length}:${(lines.at(-1) ?? "").length + 1}`;
  }

  private checkSyntax(): void {
    const refuse = (offset: number, cause: string) => {
      throw new Error(`${this.place(offset)}: ${cause}.`);
    };
    const open: Set<string>[] = [];
    const enter = (offset: number) => {
      if (open.push(new Set()) > DEEPEST_NESTING)
        refuse(offset, `nested deeper than the limit of ${DEEPEST_NESTING} levels`);
    };
    const leave = () => void open.pop();
    visit(
      this.text,
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: leave,
        onArrayEnd: leave,
        onObjectProperty(name, offset) {
          if (open.at(-1)?.has(name)) refuse(offset, `the field "${name}" is given twice`);
          open.at(-1)?.add(name);
        },
        onError(error, offset) {
          const code = printParseErrorCode(error);
          refuse(offset, `not valid JSON: ${SYNTAX_ERRORS[code] ?? code.replace(/\B[A-Z]/g, " $&").toLowerCase()}`);
        },
      },
      { disallowComments: true },
    );
  }
}
