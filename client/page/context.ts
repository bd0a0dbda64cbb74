import type { Client } from "../src/index.js";
import { Details } from "./details.js";
import { News } from "./news.js";
import { Preferences } from "./preferences.js";
import { Reasons } from "./reasons.js";
import { Stage } from "./stage.js";
import { Tooltip } from "./tooltip.js";
import { Words } from "./words.js";

/** What all parts of the page share. */
export class Context {
  readonly preferences = new Preferences();
  readonly stage = new Stage();
  readonly words: Words;
  readonly reasons: Reasons;
  readonly details: Details;
  readonly news: News;
  readonly tooltip: Tooltip;

  constructor(readonly client: Client) {
    this.words = new Words(client, this.preferences);
    this.reasons = new Reasons(this.words);
    this.details = new Details(client);
    this.news = new News(client, this.reasons);
    this.tooltip = new Tooltip(client, this.words, this.reasons, this.details);
  }
}
