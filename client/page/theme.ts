// Gives the document the game's colours, fonts, backdrop, icon and style sheet, and follows their changes.

import type { Client, Look } from "../src/index.js";
import { el } from "./dom.js";
import { fileAddress } from "./files.js";
import type { Preferences } from "./preferences.js";

type Colors = Look["colors"];

/** Says whether white reads better than black on a colour, by WCAG's relative luminance. */
function isDark(color: string): boolean {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5]
    .map((at) => Number.parseInt(color.slice(at, at + 2), 16) / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.179;
}

/** A game that has any of these colours is light or dark for everyone. */
export function schemeOf({ background, card, text }: Colors = {}): "light" | "dark" | undefined {
  const ground = background ?? card;
  if (ground) return isDark(ground) ? "dark" : "light";
  return text ? (isDark(text) ? "light" : "dark") : undefined;
}

const mix = (color: string, share: number, base: string) => `color-mix(in srgb, ${color} ${share}%, ${base})`;

/** The variables of theme.css that a game's few colours decide. */
function variables(colors: Colors = {}): Record<string, string | undefined> {
  const { background, card, text, accent, button, good, bad, highlight } = colors;
  const scheme = schemeOf(colors);
  const darkButton = button && isDark(button);
  return {
    "color-scheme": scheme,
    "--ground": background,
    "--surface": card ?? (background && mix("white", scheme === "dark" ? 7 : 65, background)),
    "--ink": text,
    "--raised": scheme && mix("var(--ink)", 9, "var(--surface)"),
    "--line": scheme && mix("var(--ink)", 17, "var(--surface)"),
    "--muted": scheme && mix("var(--ink)", 76, "var(--surface)"),
    "--glow": (scheme || button) && mix("var(--surface)", 80, "var(--ground)"),
    "--wash": (scheme || button) && mix("var(--gold)", 14, "var(--surface)"),
    "--accent": accent,
    "--good": good,
    "--bad": bad,
    "--magic": highlight,
    "--gold": button,
    "--gold-light": button && mix("white", darkButton ? 8 : 30, button),
    "--gold-shine": button && mix("white", darkButton ? 22 : 75, button),
    "--gold-deep": button && mix("black", 30, button),
    "--on-gold": button && (darkButton ? "white" : mix("black", 88, button)),
  };
}

const root = document.documentElement;

function setVariable(name: string, value: string | undefined): void {
  root.style.setProperty(name, value ?? null);
}

/** Gives a function that makes a file of the game the one in use, with `use`, which returns how to undo that. */
function swapper(use: (address: string) => () => void): (path: string | undefined) => void {
  let last: string | undefined;
  let undo: (() => void) | undefined;
  return (path) => {
    if (path === last) return;
    last = path;
    undo?.();
    undo = path ? use(fileAddress(path)) : undefined;
  };
}

function fontSwapper(variable: string, family: string) {
  return swapper((address) => {
    const face = new FontFace(family, `url("${address}")`, { display: "swap" });
    document.fonts.add(face);
    setVariable(variable, `"${family}", var(--plain-font)`);
    return () => {
      document.fonts.delete(face);
      setVariable(variable, undefined);
    };
  });
}

export function followLook(client: Client, preferences: Preferences): void {
  const setFont = fontSwapper("--font", "Game");
  const setTitleFont = fontSwapper("--title-font", "Game title");
  const setStyle = swapper((href) => {
    const link = document.head.appendChild(Object.assign(el("link"), { rel: "stylesheet", href }));
    return () => link.remove();
  });
  const setIcon = swapper((address) => {
    const link = document.querySelector("link[rel=icon]");
    const usual = link?.getAttribute("href") ?? "";
    link?.setAttribute("href", address);
    return () => link?.setAttribute("href", usual);
  });
  const setBackdrop = swapper((address) => {
    setVariable("--backdrop", `url("${address}")`);
    return () => setVariable("--backdrop", undefined);
  });
  const setColors = (colors: Colors) => {
    for (const [name, value] of Object.entries(variables(colors))) setVariable(name, value);
  };

  // The last visit's colours stand in until the game has told, so that a dark game does not begin with a flash.
  setColors(preferences.recall<Colors>("colors"));
  let shown: Look | undefined | null = null;
  client.subscribe(() => {
    const { look, game } = client.getSnapshot();
    if (!game || look === shown) return;
    shown = look;
    root.dataset.themes = look?.themes?.join(" ") ?? "";
    setColors(look?.colors);
    preferences.remember("colors", look?.colors);
    setBackdrop(look?.backdrop);
    setFont(look?.font);
    setTitleFont(look?.titleFont);
    setStyle(look?.style);
    setIcon(look?.icon);
  });
}
