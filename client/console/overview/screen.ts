// How the game is doing, in four pages.

import { el, setAttribute } from "../../page/dom.js";
import { heading, link, problem } from "../parts.js";
import { refresh, type Screen, whileShown } from "../shell.js";
import { economyPage } from "./economy.js";
import { healthPage } from "./health.js";
import { choices, period } from "./parts.js";
import { playersPage } from "./players.js";
import { progressPage } from "./progress.js";

const PLAYERS = { id: "players", title: "Activity", build: playersPage };
const PAGES = [
  PLAYERS,
  { id: "progress", title: "Progress", build: progressPage },
  { id: "economy", title: "Economy", build: economyPage },
  { id: "health", title: "Health", build: healthPage },
];

const REFRESH_EVERY = 60_000;

function periodChoices(): HTMLElement {
  return choices("Period", { Week: 7, Month: 30, Quarter: 91, Year: 365 }, period.days, (days) => {
    period.days = days;
    refresh();
  });
}

/** Keeps a page that is left open up to date, but not under the hands of somebody who is using it. */
function keepFresh(): void {
  const timer = setInterval(() => {
    if (!document.hidden && !document.querySelector(".stage :is(:focus-visible, .plot:hover, .scrolls:hover)"))
      refresh();
  }, REFRESH_EVERY);
  whileShown().addEventListener("abort", () => clearInterval(timer));
}

export const overview: Screen = {
  id: "overview",
  title: "Overview",
  icon: "M4 4v16h16M8 15l4-5 3 3 5-7",
  async show(id, quantity) {
    const page = PAGES.find((page) => page.id === id) ?? PLAYERS;
    const links = PAGES.map((other) => {
      const root = link(other.title, "overview", other.id);
      setAttribute(root, "aria-current", other === page && "page");
      return root;
    });
    if (page === PLAYERS || page.id === "health") keepFresh();
    const content = await page.build(quantity).catch((error) => [problem(error, refresh)]);
    return [
      heading("Overview", page.id === "progress" ? "" : periodChoices()),
      el("div", "pages", ...links),
      ...content,
    ];
  },
};
