// The controls for the player's preferences.

import type { Context } from "./context.js";
import { openDialog } from "./dialog.js";
import { button, el, glyph } from "./dom.js";
import { CHOICES, type Choice, type Preference } from "./preferences.js";

/** A row of radio buttons, with a label for each of the preference's choices. */
export function chooser<P extends Preference>(page: Context, name: P, legend: string, labels: readonly string[]) {
  const choices: readonly Choice<P>[] = CHOICES[name];
  const radios = choices.map((choice, index) => {
    const checked = page.preferences.get(name) === choice;
    const radio = Object.assign(el("input"), { type: "radio", name, checked });
    radio.addEventListener("change", () => page.preferences.set(name, choice));
    return el("label", "", radio, labels[index] ?? choice);
  });
  return el("fieldset", `chooser ${name}`, el("legend", "", legend), el("div", "", ...radios));
}

export function optionsButton(page: Context): HTMLElement {
  const open = () =>
    openDialog("Options", "Done", [
      chooser(page, "theme", "Colours", ["Automatic", "Light", "Dark"]),
      chooser(page, "notation", "Large numbers", ["12.3M", "1.23e7", "12.3e6"]),
      chooser(page, "switches", "Show a switch on producers", ["That consume", "All"]),
    ]);
  const opener = button("tool", open, glyph("M4 6h16M4 12h16M4 18h16"));
  opener.ariaLabel = "Options";
  return opener;
}
