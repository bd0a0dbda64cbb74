// What a player has chosen for this device.

/** The first of each is the default. */
export const CHOICES = {
  amount: ["1", "10", "100", "max"],
  theme: ["system", "light", "dark"],
  notation: ["suffix", "scientific", "engineering"],
  switches: ["consumers", "all"],
  sound: ["on", "off"],
} as const;

export type Preference = keyof typeof CHOICES;
export type Choice<P extends Preference> = (typeof CHOICES)[P][number];

const PREFIX = "tickless page ";

function load(name: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined; // Storage is blocked, so the defaults hold.
  }
}

function store(name: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, value);
  } catch {
    // The choice lasts as long as the page.
  }
}

export class Preferences {
  readonly #chosen = new Map([...Object.keys(CHOICES), "language"].map((name) => [name, load(name)]));

  constructor() {
    this.#applyTheme();
  }

  get<P extends Preference>(name: P): Choice<P> {
    const choices: readonly Choice<P>[] = CHOICES[name];
    return choices.find((choice) => choice === this.#chosen.get(name)) ?? CHOICES[name][0];
  }

  set<P extends Preference>(name: P, choice: Choice<P>): void {
    this.#chosen.set(name, choice);
    this.#applyTheme();
    store(name, choice);
  }

  get language(): string | undefined {
    return this.#chosen.get("language");
  }

  set language(code: string) {
    this.#chosen.set("language", code);
    store("language", code);
  }

  /** Keeps something of the game at this address for the next visit. Games can share an origin. */
  remember(name: string, value: unknown): void {
    store(`${name} ${location.pathname}`, JSON.stringify(value));
  }

  recall<T>(name: string): T | undefined {
    try {
      return JSON.parse(load(`${name} ${location.pathname}`) ?? "");
    } catch {
      return undefined; // Nothing was kept.
    }
  }

  #applyTheme(): void {
    document.documentElement.dataset.theme = this.get("theme");
  }
}
