// What a player has chosen for this device.

/** The first of each is the default. */
export const CHOICES = {
  amount: ["1", "10", "100", "max"],
  theme: ["system", "light", "dark"],
  notation: ["suffix", "scientific", "engineering"],
  switches: ["consumers", "all"],
} as const;

export type Preference = keyof typeof CHOICES;
export type Choice<P extends Preference> = (typeof CHOICES)[P][number];

const PREFIX = "tickless page ";

export class Preferences {
  readonly #chosen = new Map<string, string | null>();

  constructor() {
    try {
      for (const name of Object.keys(CHOICES)) this.#chosen.set(name, localStorage.getItem(PREFIX + name));
    } catch {
      // Storage is blocked, so the defaults hold.
    }
    this.#applyTheme();
  }

  get<P extends Preference>(name: P): Choice<P> {
    const choices: readonly Choice<P>[] = CHOICES[name];
    return choices.find((choice) => choice === this.#chosen.get(name)) ?? CHOICES[name][0];
  }

  set<P extends Preference>(name: P, choice: Choice<P>): void {
    this.#chosen.set(name, choice);
    this.#applyTheme();
    try {
      localStorage.setItem(PREFIX + name, choice);
    } catch {
      // The choice lasts as long as the page.
    }
  }

  #applyTheme(): void {
    document.documentElement.dataset.theme = this.get("theme");
  }
}
