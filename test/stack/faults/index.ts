import { discipline } from "./discipline";
import { hardening } from "./hardening";
import { health } from "./health";
import { pages } from "./pages";
import { rendering } from "./rendering";
import { runtime } from "./runtime";
import { signIn } from "./sign-in";
import { summary } from "./summary";

/** Those that wait longest come first, so that the quick ones fill the time. */
export const TABLES = [runtime, rendering, pages, health, summary, signIn, hardening, discipline];
