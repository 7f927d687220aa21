import { join } from "node:path";
import { quote } from "shell-quote";

/** The start command of a server that runs as a process of its own, with these quirks. */
export const command = (name, ...quirks) => quote([process.execPath, join(__dirname, "process.js"), name, ...quirks]);
