// The controls for the player's preferences.

import type { Context } from "./context.js";
import { closeDialogs, openDialog } from "./dialog.js";
import { button, type Child, el, glyph } from "./dom.js";
import { localNumber, mark, t } from "./language.js";
import { CHOICES, type Choice, type Preference } from "./preferences.js";
import { schemeOf } from "./theme.js";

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

const CREDITS = mark("translator-credits");

/** Each language goes by its own name for itself. */
function languageChooser(page: Context): Child[] {
  const { offered, current } = page.languages;
  if (offered.length < 2) return [];
  const options = offered.map(({ code }) => {
    const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
    return Object.assign(new Option(name, code, false, code === current.code), { lang: code });
  });
  const list = el("select", "field", ...options);
  list.addEventListener("change", async () => {
    await page.languages.choose(list.value);
    closeDialogs();
    openOptions(page).querySelector("select")?.focus();
  });
  const credits = t(CREDITS) === CREDITS ? "" : el("p", "note name", t(CREDITS));
  return [el("div", "chooser language", el("label", "", t("Language"), list), credits)];
}

function openOptions(page: Context): HTMLElement {
  const ownColors = schemeOf(page.client.getSnapshot().look?.colors);
  return openDialog(t("Options"), t("Done"), [
    ...languageChooser(page),
    ownColors ? "" : chooser(page, "theme", t("Colours"), [t("Automatic"), t("Light"), t("Dark")]),
    chooser(page, "notation", t("Large numbers"), ["12.3M", "1.23e7", "12.3e6"].map(localNumber)),
    chooser(page, "switches", t("Show a switch on producers"), [t("That consume"), t("All")]),
  ]);
}

export function optionsButton(page: Context): HTMLElement {
  const opener = button("tool", () => openOptions(page), glyph("M4 6h16M4 12h16M4 18h16"));
  opener.ariaLabel = t("Options");
  return opener;
}
