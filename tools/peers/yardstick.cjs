// The usual way to run an idle game: a loop over an 8-tier chain, on break_infinity.js.
// Prints the nanoseconds that one tick takes.
const Decimal = require("break_infinity.js");

const perTick = new Decimal(0.05);
const amounts = Array.from({ length: 9 }, (_, tier) => new Decimal(tier === 0 ? 0 : 1));

function run(ticks) {
  const start = process.hrtime.bigint();
  for (let tick = 0; tick < ticks; tick++) {
    for (let tier = 0; tier < 8; tier++) {
      amounts[tier] = amounts[tier].add(amounts[tier + 1].mul(perTick));
    }
  }
  return Number(process.hrtime.bigint() - start) / ticks;
}

run(200_000);
console.log(Math.min(run(500_000), run(500_000), run(500_000)).toFixed(1));
