// The game's name, icon and banner.

import type { Snapshot } from "../src/index.js";
import { el, refiller, setText } from "./dom.js";
import { picture } from "./files.js";
import { named, t } from "./language.js";
import { turnsIn } from "./tables/tab.js";

/** Stands for the game's name until that is known. An export has the name there already. */
const FIRST_TITLE = document.title;

/** An element that holds one of the look's pictures, while there is one. */
export function pictureHolder(className: string) {
  const root = el("div", className);
  const draw = refiller(root, (path: string) => (path ? [picture("", path)] : []));
  return { root, draw };
}

export class Title {
  readonly root = el("h1", "name");
  readonly icon = pictureHolder("icon");

  /** A browser's tab that is hidden gets no frames, and its title is all that can be seen of it. So this follows each snapshot. */
  draw(snapshot: Snapshot): void {
    const game = named(snapshot.game?.name ?? FIRST_TITLE);
    const caption = turnsIn(snapshot) > 0 ? t("Your turn · {game}", { game }) : game;
    if (document.title !== caption) document.title = caption;
    setText(this.root, game);
    this.icon.draw(snapshot.look?.icon ?? "");
  }
}
