import { writeFileSync } from "node:fs";
import type { FormatterContext } from "./console";
import { Run } from "./run";

export default {
  type: "formatter",
  formatter({ stream }: { stream: FormatterContext["stream"] & { fd: number } }): void {
    Run.current.listeners.push({
      finished(results) {
        const { page } = require("../report/html/page") as typeof import("../report/html/page");
        const html = page([results]);
        // After a signal, the process is gone before a file's stream has written anything.
        if (stream === process.stdout) stream.write(html);
        else writeFileSync(stream.fd, html);
      },
    });
  },
};
