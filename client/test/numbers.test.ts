import assert from "node:assert/strict";
import { test } from "node:test";
import { add, compare, formatBalance, formatPrice, multiply, subtract } from "../src/index.js";
import { seeded } from "./scenarios/model.js";

const random = seeded(1);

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

test("any text is a number or a RangeError", () => {
  for (let i = 0; i < 20_000; i++) {
    const text = Array.from({ length: random(7) }, () => "019.e+-"[random(7)]).join("");
    if (text === "" || Number.isNaN(Number(text))) assert.throws(() => add(text, 0), RangeError, text);
    else assert.ok(Number(add(text, 0)) === Number(text), text);
  }
});

test("a balance never looks like enough for a price that it cannot pay", () => {
  const options = { notation: "engineering" };
  for (let i = 0; i < 5000; i++) {
    const amount = randomAmount();
    assert.ok(scaled(formatBalance(amount, options)) <= scaled(amount), amount);
    assert.ok(scaled(formatPrice(amount, options)) >= scaled(amount), amount);
  }
});
