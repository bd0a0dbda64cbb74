// What the card of a foe or a dungeon says of it.

import type { Entry, Fighter } from "../../src/index.js";
import type { Context } from "../context.js";
import { numberFormat, t } from "../language.js";
import { percent, type Words } from "../words.js";

export function isFight({ about }: Entry): boolean {
  return about.form === "foe" || about.form === "dungeon";
}

/** Such as "Hits 72% for 1–14, every 2.4s". */
export function blowsText(words: Words, { hitChance, minDamage, maxDamage, attackTime }: Fighter): string {
  const seconds = numberFormat({ style: "unit", unit: "second", unitDisplay: "narrow", maximumFractionDigits: 2 });
  return t("Hits {chance} for {damage}, every {time}", {
    chance: percent(hitChance),
    damage: words.span(minDamage, maxDamage),
    time: seconds.format(attackTime / 1000),
  });
}

/** The server tells of a foe's strength once the player has beaten it. */
export function foeText({ details, words }: Context, entry: Entry, onScreen: boolean): string {
  const { rooms } = entry.about;
  const { wins } = entry.state;
  if (wins && !rooms && onScreen) details.want(entry, false);
  const enemy = details.of(entry.id)?.fight?.enemy;
  const parts = [
    rooms && t("{count} [room|rooms]", { count: rooms }),
    enemy && t("{amount} health", { amount: words.exact(enemy.maxHealth ?? "0") }),
    enemy && blowsText(words, enemy),
    wins ? t("Beaten ×{count}", { count: words.exact(wins) }) : t("Not yet beaten"),
  ];
  return parts.filter(Boolean).join(" · ");
}
