import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../page/sections/tree.js";
import { fillText, translate } from "../src/index.js";

const filled = (text: string, language: string, ...counts: number[]) =>
  fillText(text, (name) => ({ text: `<${counts[Number(name)]}>`, count: counts[Number(name)] }), language);

test("a plural follows the number before it, by the rules of its language", () => {
  assert.equal(filled("{0} [a|b]", "fr", 0), "<0> a");
  const russian = [1, 3, 11, 21, 1.5].map((count) => filled("{0}[one:a|few:b|many:c|d]", "ru", count).at(-1));
  assert.equal(russian.join(""), "abcad");
});

test("a text that is spelt like a member of every object is only a text", () => {
  assert.equal(translate({ de: { a: "b" } }, "de", "constructor"), "constructor");
  assert.equal(translate({ de: { a: "b" } }, "de", "a"), "b");
});

test("no two tiles of a tree overlap, whatever its links, and without a circle each is below its parents", () => {
  let seed = 1;
  const random = (below: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (let round = 0; round < 300; round++) {
    const [size, circles] = [1 + random(14), round % 2 === 0];
    const nodes = Array.from({ length: size }, (_, i) => ({
      id: String(i),
      parents: Array.from({ length: random(3) }, () => random(size))
        .filter((parent) => (circles ? parent !== i : parent < i))
        .map(String),
    }));
    const spots = layOut(nodes);
    for (const { id, parents } of nodes) {
      const { row, column } = spots.get(id);
      const near = [...spots.values()].filter((other) => other.row === row && Math.abs(other.column - column) < 1);
      assert.equal(near.length, 1, JSON.stringify(nodes));
      assert(circles || parents.every((parent) => spots.get(parent).row < row));
    }
  }
});
