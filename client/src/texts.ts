// A game's texts: their translations, and the numbers and plurals in them.

/** Texts by a language's code, and then by the original. */
export type Translations = Readonly<Record<string, Readonly<Record<string, string>>>>;

export function withTranslations(old: Translations | undefined, more: Translations | undefined) {
  if (!old || !more) return old ?? more;
  const added = Object.entries(more).map(([code, texts]) => [code, { ...old[code], ...texts }]);
  return { ...old, ...Object.fromEntries(added) } as Translations;
}

/** A text in a language, or as it is if it has no translation. */
export function translate(translations: Translations | undefined, language: string, text: string): string {
  const texts = translations?.[language];
  return (texts && Object.hasOwn(texts, text) && texts[text]) || text;
}

/** What takes the place of a placeholder. With a `count`, the plural after it follows that. */
export interface Figure {
  readonly text: string;
  readonly count?: number;
}

const PARTS = /\{\{|\}\}|\{([^{}]*)\}|\[([^[\]{}|]*\|[^[\]{}]*)\]/g;
const NAMED_FORM = /^(zero|one|two|few|many|other):/;
const rules = new Map<string, Intl.PluralRules>();

/** In "coin|coins" the first form is for one, and the last for all that no form is named for, as "few:…" is. */
function pluralOf(choices: string, count: number | undefined, language: string): string {
  if (!rules.has(language)) rules.set(language, new Intl.PluralRules(language));
  const category = count === undefined ? "other" : rules.get(language)?.select(count);
  const forms = choices.split("|");
  const fits = (form: string, place: number) => (NAMED_FORM.exec(form)?.[1] ?? (place === 0 && "one")) === category;
  return (forms.find(fits) ?? forms.at(-1) ?? "").replace(NAMED_FORM, "");
}

/** Fills in a text such as "You have {0} [coin|coins]". A plural follows the number before it, or else the first. */
export function fillText(text: string, figureOf: (name: string) => Figure, language = "en"): string {
  const first = [...text.matchAll(PARTS)].find(([, name]) => name !== undefined)?.[1];
  let count = first === undefined ? undefined : figureOf(first.trim()).count;
  return text.replace(PARTS, (part, name?: string, choices?: string) => {
    if (choices !== undefined) return first === undefined ? part : pluralOf(choices, count, language);
    if (name === undefined) return part.slice(1);
    const figure = figureOf(name.trim());
    count = figure.count ?? count;
    return figure.text;
  });
}
