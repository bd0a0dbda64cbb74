import type { Client } from "../src/index.js";
import { Details } from "./details.js";
import type { Languages } from "./languages.js";
import { News } from "./news.js";
import type { Preferences } from "./preferences.js";
import { Reasons } from "./reasons.js";
import type { Sound } from "./sound.js";
import { Stage } from "./stage.js";
import { Tooltip } from "./tooltip.js";
import { Words } from "./words.js";

/** What all parts of the page share. */
export class Context {
  readonly stage = new Stage();
  readonly words: Words;
  readonly reasons: Reasons;
  readonly details: Details;
  readonly news: News;
  readonly tooltip: Tooltip;

  constructor(
    readonly client: Client,
    readonly preferences: Preferences,
    readonly sound: Sound,
    readonly languages: Languages,
  ) {
    this.words = new Words(client, this.preferences);
    this.reasons = new Reasons(this.words);
    this.details = new Details(client);
    this.news = new News(client, this.reasons, sound);
    this.tooltip = new Tooltip(client, this.words, this.reasons, this.details);
  }
}
