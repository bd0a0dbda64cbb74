// A setting whose choices have names.

import type { Entry } from "../../src/index.js";
import { Frame } from "../cards/frame.js";
import type { Context } from "../context.js";
import { button, el, setAttribute } from "../dom.js";
import { named } from "../language.js";
import type { Card } from "../stage.js";
import { nameOf } from "../words.js";

const MOST_BUTTONS = 5;

/** A row of buttons, or a list if there are many. Until the server has answered, it shows what was last asked for. */
export function optionPicker({ client }: Context, { id, about }: Entry) {
  const names = about.options?.map((option) => named(option)) ?? [];
  const chosen = ({ state }: Entry) => Number(client.waiting(id).at(-1)?.command.value ?? state.value);
  if (names.length > MOST_BUTTONS) {
    const list = el("select", "field options", ...names.map((name) => new Option(name)));
    list.ariaLabel = nameOf(about);
    list.addEventListener("change", () => client.choose(id, list.selectedIndex));
    let shown: number | undefined;
    const draw = (entry: Entry) => {
      // Setting it at each frame would undo the player's moves in an open list.
      if (shown !== chosen(entry)) list.selectedIndex = chosen(entry);
      shown = chosen(entry);
    };
    return { root: list, draw };
  }
  const buttons = names.map((name, place) => button("plain name", () => client.choose(id, place), name));
  const root = el("div", "picker", ...buttons);
  root.role = "group";
  root.ariaLabel = nameOf(about);
  const draw = (entry: Entry) => {
    for (const [place, each] of buttons.entries()) setAttribute(each, "aria-pressed", place === chosen(entry));
  };
  return { root, draw };
}

export function optionsCard(page: Context, first: Entry): Card {
  const frame = new Frame(page, first);
  const picker = optionPicker(page, first);
  frame.body.append(picker.root);
  return {
    root: frame.root,
    draw(entry) {
      frame.draw(entry);
      picker.draw(entry);
    },
  };
}
