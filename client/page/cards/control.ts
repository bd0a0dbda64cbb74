// Automations and settings.

import type { Entry } from "../../src/index.js";
import { optionsCard } from "../adventure/choices.js";
import { causesText } from "../adventure/terms.js";
import type { Context } from "../context.js";
import { el, setText } from "../dom.js";
import { t, typedNumber } from "../language.js";
import type { Card } from "../stage.js";
import { nameOf } from "../words.js";
import { Frame, switchFor } from "./frame.js";

export function automationCard(page: Context, first: Entry): Card {
  const frame = new Frame(page, first);
  const power = switchFor(page, first);
  frame.lead.append(power.root);
  return {
    root: frame.root,
    draw(entry) {
      frame.draw(entry);
      power.draw(entry);
      if (entry.about.reacts) page.details.want(entry, false);
      setText(frame.facts, causesText(page.words, page.details.of(entry.id)?.after));
    },
  };
}

/** The widest range in which a slider can still reach every step. */
const SLIDER_RANGE = 100;
/** A field of type "number" would lose what is past a float's range. */
const AMOUNT = String.raw`\s*[+\-]?(\d+\.?\d*|\.\d+)([eE][+\-]?\d{1,15})?\s*`;

export function settingCard(page: Context, first: Entry): Card {
  const { id, about } = first;
  const { min = "0", max = "0", step } = about;
  if (about.options) return optionsCard(page, first);
  const frame = new Frame(page, first);
  const range = Number(max) - Number(min);
  const whole = range > 1 && Number.isInteger(range) && Number.isInteger(Number(min));
  const field = Object.assign(el("input", "field"), {
    pattern: AMOUNT,
    required: true,
    title: t("A number, like 2.5"),
  });
  const slider = Object.assign(el("input"), {
    type: "range",
    min,
    max,
    step: step ?? (whole ? 1 : range / SLIDER_RANGE),
  });
  /** While the player types or drags, and until the answer, the server's value does not overwrite theirs. */
  let editing = false;
  let pending = 0;
  const choose = async () => {
    field.value = typedNumber(field.value);
    if (!field.reportValidity()) return;
    editing = false;
    pending++;
    await page.client.choose(id, field.value);
    pending--;
  };
  for (const input of [field, slider]) {
    input.ariaLabel = nameOf(about);
    input.addEventListener("change", choose);
    input.addEventListener("blur", () => {
      editing = false;
    });
    input.addEventListener("input", () => {
      editing = true;
      field.value = input.value;
    });
  }
  frame.lead.append(field);
  if (range / Number(step ?? 1) <= SLIDER_RANGE) frame.body.append(slider);
  return {
    root: frame.root,
    draw(entry) {
      const { value = "0", locked = false } = entry.state;
      frame.draw(entry);
      const limits = {
        least: page.words.number(min),
        most: page.words.number(max),
        step: page.words.number(step ?? "0"),
      };
      setText(
        frame.facts,
        step ? t("From {least} to {most}, in steps of {step}", limits) : t("From {least} to {most}", limits),
      );
      for (const input of [field, slider]) {
        input.toggleAttribute("disabled", locked);
        if (!editing && pending === 0 && input.value !== value) input.value = value;
      }
    },
  };
}
