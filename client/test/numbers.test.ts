import assert from "node:assert/strict";
import { test } from "node:test";
import {
  add,
  compare,
  format,
  formatBalance,
  formatDuration,
  formatPrice,
  multiply,
  ratio,
  subtract,
} from "../src/index.js";

let seed = 1;
function random(n) {
  seed = (seed * 48271) % 2147483647;
  return seed % n;
}

/** Mostly 0 and 9, which is where carries are. */
function randomAmount() {
  const digits = Array.from({ length: 1 + random(34) }, () => "0099991459"[random(10)]).join("");
  return `${random(4) ? "" : "-"}${digits}e${random(90) - 60}`;
}

/** The oracle: an amount times 1e200, as a whole number. */
function scaled(amount) {
  const [digits, power = 0] = amount.split("e");
  const [whole, fraction = ""] = digits.split(".");
  return BigInt(whole + fraction) * 10n ** BigInt(200 + Number(power) - fraction.length);
}

test("comparisons are exact, and sums and products are rounded down in the 34th digit", () => {
  for (let i = 0; i < 5000; i++) {
    const [a, b] = [randomAmount(), randomAmount()];
    const [x, y] = [scaled(a), scaled(b)];
    assert.equal(compare(a, b), Number(x > y) - Number(x < y), `${a} ${b}`);
    for (const [result, exact] of [
      [add(a, b), x + y],
      [subtract(a, b), x - y],
      [multiply(a, b), (x * y) / 10n ** 200n],
    ]) {
      const lost = exact - scaled(result);
      assert.ok(lost >= 0n && lost * 10n ** 33n <= (exact < 0n ? -exact : exact), `${a} ${b} ${result}`);
    }
  }
});

test("the ends of the range", () => {
  const nines = `9.${"9".repeat(33)}`;
  assert.equal(compare("1e+9000000000000000", `${nines}e+8999999999999999`), 1);
  assert.equal(compare("1e-9000000000000000", "-1e+9000000000000000"), 1);
  assert.equal(compare(`1.${"0".repeat(32)}1e400`, "1e400"), 1);
  assert.equal(compare("1.50", "15e-1"), 0);
  assert.equal(add("1e+9000000000000000", "1e-9000000000000000"), "1e+9000000000000000");
  assert.equal(subtract("1e+9000000000000000", 1), `${nines}e+8999999999999999`);
  assert.equal(multiply("1e+9000000000000000", "1e+9000000000000000"), `${nines}e+9000000000000000`);
  assert.equal(multiply("1e-9000000000000000", "1e-9000000000000000"), "0");
  assert.equal(add(0.1, 0.2), "0.3");
  assert.deepEqual([ratio("1e+5000", "4e+5000"), ratio(1, "1e9999"), ratio("1e9999", 1)], [0.25, 0, Infinity]);
});

test("any text is a number or a RangeError", () => {
  for (const text of ["", ".", "1e", "1,5", " 1", "0x10", "NaN", "1e9000000000000001"]) {
    assert.throws(() => format(text), RangeError, text);
  }
  for (let i = 0; i < 20_000; i++) {
    const text = Array.from({ length: random(7) }, () => "019.e+-"[random(7)]).join("");
    if (text === "" || Number.isNaN(Number(text))) assert.throws(() => add(text, 0), RangeError, text);
    else assert.ok(Number(add(text, 0)) === Number(text), text);
  }
});

test("formats", () => {
  for (const [amount, suffix, scientific = suffix, engineering = scientific] of [
    ["0", "0"],
    ["7", "7"],
    ["12.5", "12.5"],
    ["100", "100"],
    ["0.05", "0.05"],
    ["0.000012", "1.20e-5", "1.20e-5", "12.0e-6"],
    ["999.4", "999"],
    ["999.5", "1.00K", "1.00e3"],
    ["-12345", "-12.3K", "-1.23e4", "-12.3e3"],
    ["999499", "999K", "9.99e5", "999e3"],
    ["999500", "1.00M", "1.00e6"],
    ["9.994e35", "999Dc", "9.99e35", "999e33"],
    ["9.995e35", "1.00e36"],
    ["1.5e+400", "1.50e400", "1.50e400", "15.0e399"],
    ["9.999e+8999999999999999", "1.00e9000000000000000"],
  ]) {
    const written = ["suffix", "scientific", "engineering"].map((notation) => format(amount, { notation }));
    assert.deepEqual(written, [suffix, scientific, engineering]);
  }
  assert.equal(format(1234567, { digits: 5, suffixes: [" thousand", " million"] }), "1.2346 million");
});

test("a balance never looks like enough for a price that it cannot pay", () => {
  assert.deepEqual([formatBalance(999_999), formatPrice(1e6)], ["999K", "1.00M"]);
  assert.deepEqual([formatBalance(1000), formatPrice(1001)], ["1.00K", "1.01K"]);
  const options = { notation: "engineering" };
  for (let i = 0; i < 5000; i++) {
    const amount = randomAmount();
    assert.ok(scaled(formatBalance(amount, options)) <= scaled(amount), amount);
    assert.ok(scaled(formatPrice(amount, options)) >= scaled(amount), amount);
  }
});

test("durations", () => {
  for (const [milliseconds, text] of [
    [-5, "0s"],
    [1, "1s"],
    [59_001, "1m"],
    [61_000, "1m 1s"],
    [7_530_000, "2h 5m"],
    [86_400_000, "1d"],
    [367 * 86_400_000, "1y 2d"],
    [2e6 * 365 * 86_400_000, "2.00M years"],
    [Infinity, "never"],
  ]) {
    assert.equal(formatDuration(milliseconds), text);
  }
});
