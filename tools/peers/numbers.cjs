// Times break_infinity.js on operands like those of BenchmarkBesideAPD, and prints as a Go benchmark does.
const Decimal = require("break_infinity.js");

const size = 1024;
const operands = Array.from({ length: size }, (_, i) => Decimal.fromMantissaExponent(1 + ((i * 0.618033988749895) % 1) * 9, (i % 5) - 2));
// Results are kept, or the compiler would skip making them.
const results = new Array(size);

// Each operation has a loop of its own, into which it can be inlined.
const loops = {
  add: (n) => { for (let i = 0; i < n; i++) results[i % size] = operands[i % size].add(operands[(i + 1) % size]); },
  mul: (n) => { for (let i = 0; i < n; i++) results[i % size] = operands[i % size].mul(operands[(i + 1) % size]); },
  div: (n) => { for (let i = 0; i < n; i++) results[i % size] = operands[i % size].div(operands[(i + 1) % size]); },
  ln: (n) => { for (let i = 0; i < n; i++) results[i % size] = operands[i % size].ln(); },
  pow: (n) => { for (let i = 0; i < n; i++) results[i % size] = operands[i % size].pow(operands[(i + 1) % size]); },
};

const n = 500_000;
for (const [name, loop] of Object.entries(loops)) {
  const run = () => {
    const start = process.hrtime.bigint();
    loop(n);
    return Number(process.hrtime.bigint() - start) / n;
  };
  console.log(`Benchmark/${name} ${n} ${Math.min(run(), run(), run(), run()).toFixed(1)} ns/op`);
}
