import { homedir } from "node:os";
import { join } from "node:path";
import { RunnerError } from "../../rule";

/** The headless shells come first: they render the same, in half the time. */
const COMMANDS = [
  "chromium-headless-shell",
  "chrome-headless-shell",
  "google-chrome-stable",
  "google-chrome",
  "microsoft-edge-stable",
  "microsoft-edge",
  "chromium",
  "chromium-browser",
];

function applications(env: NodeJS.ProcessEnv): string[] {
  const onMacOs = ["Google Chrome", "Microsoft Edge", "Chromium"].flatMap((name) =>
    ["/", homedir()].map((root) => join(root, "Applications", `${name}.app`, "Contents/MacOS", name)),
  );
  const onWindows = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].flatMap((root) =>
    root
      ? ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"].map((file) =>
          join(root, file),
        )
      : [],
  );
  return [...onMacOs, ...onWindows];
}

export function findBrowser(configured: string | undefined): string {
  const find = (command: string) => (require("which") as typeof import("which")).sync(command, { nothrow: true });
  if (configured) {
    const found = find(configured);
    if (!found)
      throw new RunnerError(`IDP_UI_BROWSER_PATH is ${configured}, but there is no executable browser there.`);
    return found;
  }
  for (const candidate of [...COMMANDS, ...applications(process.env)]) {
    const found = find(candidate);
    if (found) return found;
  }
  const fromPlaywright = find(
    (require("playwright-core") as typeof import("playwright-core")).chromium.executablePath(),
  );
  if (fromPlaywright) return fromPlaywright;
  throw new RunnerError(
    "No browser was found for the scenarios that render pages.\n" +
      "Install Chrome, Edge, Chromium or chromium-headless-shell, or set IDP_UI_BROWSER_PATH to one.",
  );
}
