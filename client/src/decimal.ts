// Decimals of the server's size: 34 digits, and exponents to 9e15.

const PRECISION = 34;
const MAX_MAGNITUDE = 9e15;
const SYNTAX = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

/** A number as the server writes it, or one of JavaScript's. */
export type Numeric = string | number | bigint;

/** `down` never gives more than the true number, and `up` never less. `nearest` rounds a half away from zero. */
export type Rounding = "nearest" | "down" | "up";

/** Stands for units × 10^exponent. */
export interface Decimal {
  readonly units: bigint;
  readonly exponent: number;
}

const ZERO: Decimal = { units: 0n, exponent: 0 };

export function parse(number: Numeric): Decimal {
  const [, sign, whole, fraction = "", power = "0"] = SYNTAX.exec(String(number)) ?? [];
  if (whole === undefined || Math.abs(Number(power)) > MAX_MAGNITUDE) {
    throw new RangeError(`"${String(number).slice(0, 60)}" is not an amount, such as 12, 0.5 or 1e400`);
  }
  const units = BigInt(sign + whole + fraction);
  return units === 0n ? ZERO : { units, exponent: Number(power) - fraction.length };
}

/** The digits, without a sign. */
export function digitsOf({ units }: Decimal): string {
  return String(units < 0n ? -units : units);
}

/** The power of ten of the first digit. */
export function magnitude(a: Decimal): number {
  return a.exponent + digitsOf(a).length - 1;
}

function signOf(units: bigint): number {
  return Number(units > 0n) - Number(units < 0n);
}

/** Keeps so many significant digits. */
export function round(a: Decimal, digits: number, rounding: Rounding): Decimal {
  const excess = digitsOf(a).length - digits;
  if (excess <= 0) return a;
  const unit = 10n ** BigInt(excess);
  const rest = a.units % unit;
  const sign = BigInt(signOf(rest));
  const away = { nearest: 2n * rest * sign >= unit, down: rest < 0n, up: rest > 0n }[rounding];
  return { units: a.units / unit + (away ? sign : 0n), exponent: a.exponent + excess };
}

/** Writes digits with a point after the first `whole` of them, which may be none or more than there are. */
export function pointed(digits: string, whole: number): string {
  if (whole <= 0) return `0.${"0".repeat(-whole)}${digits}`;
  return whole >= digits.length ? digits.padEnd(whole, "0") : `${digits.slice(0, whole)}.${digits.slice(whole)}`;
}

/** Writes a result as the server would, rounded down to its precision and range. */
function write(exact: Decimal): string {
  const a = round(exact, PRECISION, "down");
  const power = magnitude(a);
  if (a.units === 0n || power < -MAX_MAGNITUDE) return "0";
  const sign = a.units < 0n ? "-" : "";
  if (power > MAX_MAGNITUDE) return `${sign}${pointed("9".repeat(PRECISION), 1)}e+${MAX_MAGNITUDE}`;
  const digits = digitsOf(a).replace(/0+$/, "");
  if (power >= -7 && power < PRECISION) return sign + pointed(digits, power + 1);
  return `${sign}${pointed(digits, 1)}e${power > 0 ? "+" : ""}${power}`;
}

/** Exact, except that a term far below the other's last digit counts only by its sign. */
function sum(a: Decimal, b: Decimal): Decimal {
  if (a.units === 0n) return b;
  if (b.units === 0n) return a;
  if (a.exponent < b.exponent) return sum(b, a);
  const negligible = a.exponent - PRECISION - 2;
  const small = magnitude(b) < negligible ? { units: BigInt(signOf(b.units)), exponent: negligible } : b;
  return { units: a.units * 10n ** BigInt(a.exponent - small.exponent) + small.units, exponent: small.exponent };
}

function difference(a: Numeric, b: Numeric): Decimal {
  const { units, exponent } = parse(b);
  return sum(parse(a), { units: -units, exponent });
}

/** Gives -1, 0 or 1 as a is less than, equal to or more than b. It is exact. */
export function compare(a: Numeric, b: Numeric): number {
  return signOf(difference(a, b).units);
}

/** a + b, rounded down to 34 digits. */
export function add(a: Numeric, b: Numeric): string {
  return write(sum(parse(a), parse(b)));
}

/** a − b, rounded down to 34 digits. */
export function subtract(a: Numeric, b: Numeric): string {
  return write(difference(a, b));
}

/** a × b, rounded down to 34 digits. */
export function multiply(a: Numeric, b: Numeric): string {
  const [x, y] = [parse(a), parse(b)];
  return write({ units: x.units * y.units, exponent: x.exponent + y.exponent });
}

/** a ÷ b as a float, for bars and estimates. Both may be far beyond a float's range. */
export function ratio(a: Numeric, b: Numeric): number {
  const [x, y] = [round(parse(a), 20, "nearest"), round(parse(b), 20, "nearest")];
  if (x.units === 0n) return 0;
  const shift = Math.max(-999, Math.min(x.exponent - y.exponent, 999));
  return Number(`${x.units}e${shift}`) / Number(y.units);
}

/** The largest amount below a. */
export function justBelow(a: Numeric): string {
  const x = parse(a);
  return write(sum(x, { units: -1n, exponent: x.exponent - 2 * PRECISION }));
}
