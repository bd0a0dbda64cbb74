// What surrounds every screen: the masthead, the menu and the news. The address after # says what is shown.

import { closeDialogs } from "../page/dialog.js";
import { button, type Child, el, form, glyph, setAttribute, setText, show } from "../page/dom.js";
import { signOut } from "./api.js";
import type { Holder } from "./calls.js";
import { game, learnGame } from "./game.js";
import { addressOf, count, problem, searchField } from "./parts.js";

export interface Screen {
  /** The first part of its address. */
  readonly id: string;
  readonly title: string;
  /** A line drawing on a grid of 24. */
  readonly icon: string;
  /** Builds what it shows, from the rest of its address. */
  show(...path: string[]): Child[] | Promise<Child[]>;
}

const NEWS_LASTS = 9000;

const news = el("div", "news");
news.role = "status";
let draw = async (): Promise<void> => {};
let showing = new AbortController();

/** Ends when the present screen is left or built anew. Timers and listeners stop with it. */
export const whileShown = (): AbortSignal => showing.signal;

/** Builds the present screen anew, as after a change. */
export const refresh = (): Promise<void> => draw();

export function go(...path: string[]): void {
  const address = addressOf(...path);
  if (location.hash === address) refresh();
  location.hash = address;
}

/** Tells briefly what has been done. */
export function announce(text: string): void {
  const toast = el("div", "toast won", el("b", "name", text));
  news.replaceChildren(toast);
  setTimeout(() => toast.remove(), NEWS_LASTS);
}

export const logo = () => Object.assign(el("img", "logo"), { src: "icon.svg", alt: "" });

function searchBox(): HTMLElement {
  const box = searchField("Find a player by name or number", "Find a player");
  box.required = true;
  const search = () => {
    go("players", "find", box.value.trim());
    box.value = "";
  };
  const root = form("search", search, glyph("M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14m9 16-4-4"), box);
  root.role = "search";
  return root;
}

function pathOfAddress(): string[] {
  try {
    return location.hash.slice(1).split("/").map(decodeURIComponent);
  } catch {
    return []; // The address was cut in the middle of a character.
  }
}

export function openShell(holder: Holder, screens: readonly Screen[]): void {
  const [name, facts, stage] = [el("b", "name"), el("small"), el("main", "stage")];
  const links = screens.map(({ id, icon, title }) =>
    Object.assign(el("a", "tab", glyph(icon), title), { href: addressOf(id) }),
  );
  const leave = button("minor", signOut, "Sign out");
  const who = el("span", "holder", el("b", "name", holder.name), el("small", "", `${holder.scope} key`));
  const masthead = el("header", "masthead", logo(), el("div", "game", name, facts), searchBox(), who, leave);
  document.body.replaceChildren(masthead, el("div", "desk", el("nav", "tabs", ...links), stage), news);

  draw = async () => {
    showing.abort();
    showing = new AbortController();
    const { signal } = showing;
    const [id, ...path] = pathOfAddress();
    const screen = screens.find((screen) => screen.id === id) ?? screens[0];
    for (const [i, link] of links.entries()) setAttribute(link, "aria-current", screens[i] === screen && "page");
    setAttribute(stage, "aria-busy", true);
    const shown = await learnGame()
      .then(() => screen?.show(...path) ?? [])
      .catch((error) => [problem(error, refresh)]);
    if (signal.aborted) return;
    stage.replaceChildren(...shown);
    setAttribute(stage, "aria-busy", false);
    // What the game lacks is left out of the menu. A table that is still open can be reached by its address.
    for (const [i, link] of links.entries()) show(link, game.has[screens[i]?.id ?? ""] ?? true);
    setText(name, game.title);
    setText(facts, game.version ? `Version ${game.version} · ${count(game.players, "player")}` : "");
    document.title = `${screen?.title} · ${game.title}`;
  };
  addEventListener("hashchange", () => {
    // A form must not outlast the screen that says whom it acts on.
    closeDialogs();
    stage.replaceChildren();
    scrollTo(0, 0);
    draw();
  });
  draw();
}
