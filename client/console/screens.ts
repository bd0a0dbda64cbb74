import { content } from "./content/screen.js";
import { guilds } from "./guilds.js";
import { leaderboards } from "./leaderboards.js";
import { log } from "./log.js";
import { overview } from "./overview/screen.js";
import { players } from "./players.js";
import type { Screen } from "./shell.js";
import { tables } from "./tables.js";

/** In the order of the menu. The first is where an operator starts. */
export const SCREENS: readonly Screen[] = [overview, players, leaderboards, guilds, tables, content, log];
