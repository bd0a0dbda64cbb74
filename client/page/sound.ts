// The game's sounds and music, and the button that mutes them.

import type { Client, Entry, Snapshot } from "../src/index.js";
import { button, glyph, setAttribute, show } from "./dom.js";
import { fileAddress } from "./files.js";
import { t } from "./language.js";
import type { Preferences } from "./preferences.js";

export type SoundEvent = "act" | "buy" | "win" | "unlock" | "refuse" | "turn";

const MUSIC_VOLUME = 0.5;

function play(audio: HTMLAudioElement): void {
  audio.play().catch(() => {
    // Browsers play nothing before the first press, and not every browser plays every format.
  });
}

export class Sound {
  readonly #effects = new Map<string, HTMLAudioElement>();
  #music: { path: string; audio: HTMLAudioElement } | undefined;

  constructor(
    private readonly client: Client,
    private readonly preferences: Preferences,
  ) {
    client.subscribe(() => this.#followMusic());
    for (const type of ["click", "keydown", "visibilitychange"]) addEventListener(type, () => this.#followMusic());
    client.onAnswer((outcome, { op, target = "" }) => {
      if (!outcome.ok) this.play("refuse");
      else if (op === "act" || op === "buy") this.play(op, client.getSnapshot().entries.get(target));
    });
  }

  get muted(): boolean {
    return this.preferences.get("sound") === "off";
  }

  toggle(): void {
    this.preferences.set("sound", this.muted ? "on" : "off");
    for (const audio of this.#effects.values()) audio.pause();
    this.#followMusic();
  }

  /** Plays an entry's own sound, or else the game's for that event. A hidden tab plays only the call to a turn. */
  play(event: SoundEvent | undefined, entry?: Entry): void {
    const path = entry?.about.look?.sound ?? (event && this.client.getSnapshot().look?.sounds?.[event]);
    if (!path || this.muted || (document.hidden && event !== "turn")) return;
    const audio = this.#effects.get(path) ?? new Audio(fileAddress(path));
    this.#effects.set(path, audio);
    audio.currentTime = 0;
    play(audio);
  }

  #followMusic(): void {
    const path = this.client.getSnapshot().look?.music;
    if (path !== this.#music?.path) {
      this.#music?.audio.pause();
      const settings = { preload: "none", loop: true, volume: MUSIC_VOLUME, src: fileAddress(path ?? "") };
      this.#music = path ? { path, audio: Object.assign(new Audio(), settings) } : undefined;
    }
    const audio = this.#music?.audio;
    if (!audio) return;
    if (this.muted || document.hidden) audio.pause();
    else if (audio.paused && navigator.userActivation.hasBeenActive) play(audio);
  }
}

const SPEAKER = "M4 10v4h3l5 4V6l-5 4z";

/** It is there once the game has anything to hear. */
export class MuteButton {
  readonly root: HTMLElement;
  #ids: Snapshot["ids"] | undefined;
  #heard = false;

  constructor(private readonly sound: Sound) {
    const [on, off] = [
      glyph(`${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11`),
      glyph(`${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`),
    ];
    this.root = button("tool mute", () => sound.toggle(), on, off);
    this.root.ariaLabel = t("Mute");
    show(this.root, false);
  }

  draw({ look, ids, entries }: Snapshot): void {
    if (ids !== this.#ids) this.#heard ||= ids.some((id) => entries.get(id)?.about.look?.sound);
    this.#ids = ids;
    this.#heard ||= Boolean(look?.sounds ?? look?.music);
    show(this.root, this.#heard);
    setAttribute(this.root, "aria-pressed", this.sound.muted);
  }
}
