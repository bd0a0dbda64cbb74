// Which of a game's languages the player gets, and loading it.

import { findExported } from "../src/exported.js";
import type { Client, Language } from "../src/index.js";
import { fileAddress } from "./files.js";
import { learn, setLanguage } from "./language.js";
import type { Preferences } from "./preferences.js";

const ENGLISH: Language = { code: "en" };
const RIGHT_TO_LEFT = ["Arab", "Hebr", "Thaa", "Nkoo", "Syrc", "Adlm", "Rohg"];
/** After this long, the game is shown with the page's words in English. */
const PATIENCE = 5000;

/** Such as "zh-Hant" for zh-TW, which tells it from zh-CN. */
function writing(code: string): string {
  try {
    const { language, script } = new Intl.Locale(code).maximize();
    return `${language}-${script}`;
  } catch {
    return code; // A browser's settings can hold anything.
  }
}

/** The player's own choice, or else the first of their browser's languages that is offered, or else the game's. */
function choose(offered: readonly Language[], chosen: string | undefined): Language {
  for (const wish of [chosen ?? [], navigator.languages].flat()) {
    const found =
      offered.find(({ code }) => code === wish) ?? offered.find(({ code }) => writing(code) === writing(wish));
    if (found) return found;
  }
  return offered[0] ?? ENGLISH;
}

async function loadWords({ page }: Language): Promise<Record<string, string>> {
  try {
    if (page && origin === "null") await findExported()?.ready();
    const response = page ? await fetch(fileAddress(page), { signal: AbortSignal.timeout(PATIENCE) }) : undefined;
    return response?.ok ? await response.json() : {};
  } catch {
    return {};
  }
}

export class Languages {
  /** Those of the last visit stand in until the game has told, which after a long absence takes a while. */
  offered: readonly Language[];
  current = ENGLISH;
  #learnt: unknown;

  /** `stop` is called when the language is about to change, and `build` once the page can be built in it. */
  constructor(
    private readonly client: Client,
    private readonly preferences: Preferences,
    private readonly stop: () => void,
    private readonly build: () => void,
  ) {
    this.offered = preferences.recall<Language[]>("languages") ?? [];
  }

  start(): void {
    this.client.subscribe(() => this.#hear());
    void this.#load(this.#wanted);
  }

  /** Resolves once the page is in that language. */
  choose(code: string): Promise<void> {
    this.preferences.language = code;
    return this.#load(this.#wanted);
  }

  get #wanted(): Language {
    return choose(this.offered, this.preferences.language);
  }

  #hear(): void {
    const { game, translations } = this.client.getSnapshot();
    if (translations !== this.#learnt) learn(translations);
    this.#learnt = translations;
    if (!game || JSON.stringify(game.languages ?? []) === JSON.stringify(this.offered)) return;
    this.offered = game.languages ?? [];
    this.preferences.remember("languages", game.languages);
    if (JSON.stringify(this.#wanted) !== JSON.stringify(this.current)) void this.#load(this.#wanted);
  }

  async #load(language: Language): Promise<void> {
    this.current = language;
    this.stop();
    const words = await loadWords(language);
    if (language !== this.current) return;
    this.stop();
    setLanguage(language.code, words);
    learn(this.client.getSnapshot().translations);
    document.documentElement.lang = language.code;
    document.dir = RIGHT_TO_LEFT.some((script) => writing(language.code).endsWith(script)) ? "rtl" : "ltr";
    this.build();
  }
}
