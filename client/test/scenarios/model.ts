// A scenario of random commands, whose results come from a model of single commands.

export function seeded(seed: number): (below: number) => number {
  return (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
}

export function randomClicks(): string {
  const random = seeded(7);
  let [chips, crates] = [0, 0];
  const model = [
    () => ['act("tap")', 1, 0, "ok"],
    () => (chips >= 10 ? ['buy("crate")', -10, 1, "ok"] : ['buy("crate")', 0, 0, "cannot_afford"]),
    () => (crates >= 1 ? ['sell("crate")', 10, -1, "ok"] : ['sell("crate")', 0, 0, "not_owned"]),
  ];
  const steps = ["== random commands give what a model of single commands gives", 'a.open({"commandRate": 0})'];
  const checks = [];
  for (let run = 0; run < 80; run++) {
    const step = model[random(3)];
    for (let n = random(12); n >= 0; n--) {
      const [call, moreChips, moreCrates, code] = step();
      [chips, crates] = [chips + moreChips, crates + moreCrates];
      steps.push(`c${checks.length} = a.${call}`);
      checks.push(`$c${checks.length} => "${code}"`);
    }
    if (random(2)) steps.push(`server.wait(${random(5)})`);
  }
  return [...steps, ...checks, `a.amount("chips") => "${chips}"`, `a.amount("crate") => "${crates}"`].join("\n");
}
