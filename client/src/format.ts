// Numbers and lengths of time as players read them.

import { digitsOf, magnitude, type Numeric, parse, pointed, type Rounding, round } from "./decimal.js";

export type Notation = "suffix" | "scientific" | "engineering";

export interface FormatOptions {
  /** How numbers from 1,000 are written: 12.3K (the default), 1.23e4 or 12.3e3. */
  readonly notation?: Notation;
  /** Significant digits, 3 by default and at least. */
  readonly digits?: number;
  /** The names of 1e3, 1e6 and so on. Past the last, numbers are scientific. */
  readonly suffixes?: readonly string[];
}

const SUFFIXES = ["K", "M", "B", "T", "Qa", "Qi", "Sx", "Sp", "Oc", "No", "Dc"];
const SMALLEST_PLAIN = -4;

function formatRounded(number: Numeric, rounding: Rounding, options: FormatOptions): string {
  const { notation = "suffix", suffixes = SUFFIXES } = options;
  const length = Math.max(3, Math.floor(options.digits ?? 3));
  // Rounding comes before the choice of unit, so that a carry gives 1.00M and not 1000K.
  const rounded = round(parse(number), length, rounding);
  if (rounded.units === 0n) return "0";
  const sign = rounded.units < 0n ? "-" : "";
  const digits = digitsOf(rounded).padEnd(length, "0").slice(0, length);
  const power = magnitude(rounded);
  if (power >= SMALLEST_PLAIN && power < 3) return sign + pointed(digits.replace(/0+$/, ""), power + 1);

  const extra = ((power % 3) + 3) % 3;
  const grouped = sign + pointed(digits, extra + 1);
  if (notation === "engineering") return `${grouped}e${power - extra}`;
  const suffix = notation === "suffix" ? suffixes[(power - extra) / 3 - 1] : undefined;
  return suffix === undefined ? `${sign}${pointed(digits, 1)}e${power}` : grouped + suffix;
}

/** Rounds to the nearest: 999,499 is 999K and 999,500 is 1.00M. For rates, gains and the like. */
export function format(number: Numeric, options: FormatOptions = {}): string {
  return formatRounded(number, "nearest", options);
}

/** Rounds down, so that a balance never looks like enough for a price that it cannot pay. */
export function formatBalance(number: Numeric, options: FormatOptions = {}): string {
  return formatRounded(number, "down", options);
}

/** Rounds up, so that a price never looks covered by a balance that cannot pay it. */
export function formatPrice(number: Numeric, options: FormatOptions = {}): string {
  return formatRounded(number, "up", options);
}

const UNITS = [
  ["y", 365 * 86_400],
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
] as const;

/** Writes milliseconds in their two largest units, as in "2h 5m". Seconds round up, so only no time at all is "0s". */
export function formatDuration(milliseconds: number): string {
  if (!(milliseconds < Number.POSITIVE_INFINITY)) return "never";
  const seconds = Math.ceil(milliseconds / 1000);
  const place = UNITS.findIndex(([, size]) => seconds >= size);
  const [large, small] = [UNITS[place], UNITS[place + 1]];
  if (!large) return "0s";
  const count = Math.floor(seconds / large[1]);
  if (count >= 1000) return `${format(count)} years`;
  const rest = small ? Math.floor((seconds % large[1]) / small[1]) : 0;
  return small && rest > 0 ? `${count}${large[0]} ${rest}${small[0]}` : `${count}${large[0]}`;
}
