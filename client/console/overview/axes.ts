// The axes of the plots. An amount may be past what a number holds, so a wide range of them is plotted by logarithm.

import { whole } from "../parts.js";
import type { Axis } from "./plot.js";

export const [HOUR, DAY] = [3600, 86_400];

/** Plots count time in seconds. */
export const secondsOf = (moment: string): number => Date.parse(moment) / 1000;

const DATE = new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric", timeZone: "UTC" });
const FULL_DATE = new Intl.DateTimeFormat("en-US", { dateStyle: "full", timeZone: "UTC" });
export const fullDate = (seconds: number): string => FULL_DATE.format(seconds * 1000);
export const shortDate = (seconds: number): string => DATE.format(seconds * 1000);
export const clock = (seconds: number): string => new Date(seconds * 1000).toISOString().slice(11, 16);

function multiples(step: number, from: number, to: number): number[] {
  const first = Math.ceil(from / step - 1e-9);
  return Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step);
}

/** The least of 1, 2, 5, 10, 20 and so on that is as large as a number. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

const wholeTicks: Axis["ticks"] = (from, to, room) => multiples(Math.max(1, roundStep((to - from) / room)), from, to);

export const counts: Axis = {
  range: (_, most) => [0, Math.max(most, 1) * 1.08],
  ticks: wholeTicks,
  label: (value) => value.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 2 }),
};

export const percents: Axis = {
  range: (_, most) => [0, Math.min(Math.max(most, 5) * 1.1, 103)],
  ticks: wholeTicks,
  label: (value) => `${value}%`,
};

/** Takes the logarithms of amounts. */
export const magnitudes: Axis = {
  range: (least, most) => [Math.floor(least - 0.05), Math.ceil(most + 0.05)],
  ticks: wholeTicks,
  label: (power) => (power >= 0 && power < 4 ? whole(10 ** power) : `1e${power}`),
};

/** The logarithm of an amount as the server writes it, or null for 0. */
export function logarithm(amount: string): number | null {
  const [digits, exponent = 0] = amount.split("e");
  return Number(digits) > 0 ? Math.log10(Number(digits)) + Number(exponent) : null;
}

const LENGTHS = new Map(
  Object.entries({
    "1s": 1,
    "10s": 10,
    "1m": 60,
    "10m": 600,
    "1h": HOUR,
    "6h": 6 * HOUR,
    "1d": DAY,
    "7d": 7 * DAY,
    "30d": 30 * DAY,
    "1y": 365 * DAY,
  }).map(([label, seconds]) => [Math.log10(seconds), label]),
);

/** Takes the logarithms of seconds. */
export const lengths: Axis = {
  range: (least, most) => [Math.min(least, most - 1) - 0.25, most + 0.25],
  ticks(from, to, room) {
    const inside = [...LENGTHS.keys()].filter((tick) => tick >= from && tick <= to);
    return inside.filter((_, i) => i % Math.ceil(inside.length / (room + 1)) === 0);
  },
  label: (tick) => LENGTHS.get(tick) ?? "",
};

/** Takes the middle of each day, so that what happened during one falls within its bar. */
export const days: Axis = {
  range: (first, last) => [first - DAY / 2, last + DAY / 2],
  ticks(from, to, room) {
    const step = [1, 2, 7, 14, 28, 56, 91].find((step) => (to - from) / DAY / step <= room) ?? 364;
    return multiples(step * DAY, 0, to - from - DAY)
      .map((ago) => to - DAY / 2 - ago)
      .reverse();
  },
  label: shortDate,
};

export const moments: Axis = {
  range: (first, last) => [first, Math.max(last, first + HOUR)],
  ticks(from, to, room) {
    const hours = [0.25, 1, 3, 6, 12, 24, 48].find((hours) => (to - from) / HOUR / hours <= room) ?? 96;
    return multiples(hours * HOUR, from, to);
  },
  label: (moment) => (moment % DAY === 0 ? shortDate(moment) : clock(moment)),
};

/** Takes places in a list, from 1. */
export const places: Axis = {
  range: (first, last) => [first - 0.5, last + 0.5],
  ticks: (from, to, room) => wholeTicks(from, to, 2 * room),
  label: String,
};
