// The language that the page is in now: its words, the game's texts, and how numbers are written.
// The build lists each literal that is given to t() or mark(), for translators.

import { formatDuration as englishDuration, type Figure, fillText, type Translations } from "../src/index.js";

let code = "en";
let phrases = new Map<string, string>();
const texts = new Map<string, string>();
const formats = new Map<string, Intl.NumberFormat>();

/** Takes a language's code, and the page's words in it. */
export function setLanguage(language: string, words: Readonly<Record<string, string>>): void {
  code = language;
  phrases = new Map(Object.entries(words));
  texts.clear();
  formats.clear();
}

/** For Intl. */
export function locale(): string {
  return code === "en" ? "en-US" : code;
}

/** English leaves the order of a date and the kind of clock to the browser, since its countries differ. */
export function dateLocale(): string | undefined {
  return code === "en" ? undefined : code;
}

/** Takes in translations of the game's texts. */
export function learn(translations: Translations | undefined): void {
  for (const [text, translated] of Object.entries(translations?.[code] ?? {})) texts.set(text, translated);
}

/** One of the game's texts, such as a name. */
export function named(text = ""): string {
  return texts.get(text) ?? text;
}

/** The page's own words. A value that is a number is written as one, and plurals follow it. */
export function t(text: string, values?: Readonly<Record<string, string | number>>): string {
  const translated = phrases.get(text) ?? text;
  const figureOf = (name: string): Figure => {
    const value = values?.[name] ?? "";
    return typeof value === "number" ? { text: numberFormat().format(value), count: value } : { text: value };
  };
  return values ? fillText(translated, figureOf, phrases.has(text) ? code : "en") : translated;
}

/** Lists words for translators where it is too early to translate them. They go through t() when they are shown. */
export const mark = (text: string) => text;

export function numberFormat(options: Intl.NumberFormatOptions = {}): Intl.NumberFormat {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale(), options);
  formats.set(key, format);
  return format;
}

const SUFFIXES = mark("K M B T Qa Qi Sx Sp Oc No Dc");

/** Rewrites a number such as 1.50M or 2.5e30 with the language's digits, decimal mark and suffixes. */
export function localNumber(english: string): string {
  if (code === "en") return english;
  return english.replace(/\d+(?:\.(\d+))?|[A-Z][a-z]?/g, (part, fraction = "") => {
    const suffix = SUFFIXES.split(" ").indexOf(part);
    if (suffix >= 0) return t(SUFFIXES).split(/ +/)[suffix] ?? part;
    return numberFormat({ minimumFractionDigits: fraction.length, useGrouping: false }).format(Number(part));
  });
}

/** Turns the language's digits and decimal mark, as a player types them, into those that the server reads. */
export function typedNumber(typed: string): string {
  const digits = [...numberFormat({ useGrouping: false }).format(9876543210)].reverse();
  const point = numberFormat().formatToParts(0.5)[1]?.value;
  const plain = (letter: string) =>
    letter === point ? "." : digits.includes(letter) ? digits.indexOf(letter) : letter;
  return [...typed.normalize("NFKC").trim()].map(plain).join("");
}

const UNITS: Record<string, string> = { y: "year", d: "day", h: "hour", m: "minute", s: "second" };

/** Such as "2h 5m". */
export function formatDuration(milliseconds: number): string {
  const english = englishDuration(milliseconds);
  if (english === "never") return t("never");
  if (english.endsWith(" years")) return t("{number} years", { number: localNumber(english.slice(0, -6)) });
  if (code === "en") return english;
  return english.replace(/(\d+)([ydhms])/g, (_, count, unit) =>
    numberFormat({ style: "unit", unit: UNITS[unit], unitDisplay: "narrow" }).format(count),
  );
}
