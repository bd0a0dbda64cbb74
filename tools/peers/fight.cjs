// The fight of engine/core/testdata/workloads/fights, as a game would write it by hand: a tick loop on plain doubles.
// Prints the time that 30 days take, as a Go benchmark does, and how often the dungeon was cleared.
const tick = 100;
const month = 30 * 86_400_000;
const levelAt = Array.from({ length: 99 }, (_, level) => Math.floor(720 * (2 ** (level / 7) - 1)));
const dungeon = Array.from({ length: 8 }, (_, m) => ({
  tier: m >> 1, health: 20 + m * m * 8, attackTime: 2400 + (m % 4) * 200, maxHit: 4 + m * 6, eva: 300 + m * 500, acc: 400 + m * 400, gp: 3 + m * 10,
}));

const hits = (acc, eva) => Math.random() < (acc < eva ? acc / eva / 2 : 1 - eva / acc / 2);
const upTo = (most) => 1 + Math.floor(Math.random() * most);

function train(skill, xp) {
  skill.xp += xp;
  while (skill.level < levelAt.length && skill.xp >= levelAt[skill.level]) skill.level++;
}

function fight() {
  const [attack, strength, defence, hitpoints] = [1e6, 1e6, 0, 1e6].map((xp) => ({ xp, level: 1 }));
  for (const skill of [attack, strength, hitpoints]) train(skill, 0);
  const bag = { gp: 0, fish: 1e7, bones: [0, 0, 0, 0], hides: [0, 0, 0, 0], weapons: [0, 0, 0, 0] };
  let hp = 100, room = 0, wounds = 0, ourWait = 0, theirWait = 0, cleared = 0;
  for (let now = 0; now < month; now += tick) {
    const foe = dungeon[room];
    if ((ourWait += tick) >= 2400) {
      ourWait = 0;
      if (hits((attack.level + 9) * 184, foe.eva)) {
        const damage = upTo(90 + 2 * strength.level);
        wounds += damage;
        train(attack, 0.14 * damage);
        train(strength, 0.14 * damage);
        train(defence, 0.14 * damage);
        train(hitpoints, 0.13 * damage);
      }
      if (wounds >= foe.health) {
        const loot = Math.random() * 100;
        bag.bones[foe.tier]++;
        if (loot < 70) bag.gp += foe.gp;
        else if (loot < 99) bag.hides[foe.tier]++;
        else bag.weapons[foe.tier]++;
        wounds = theirWait = 0;
        room = (room + 1) % dungeon.length;
        if (room === 0) cleared++;
        continue;
      }
    }
    if ((theirWait += tick) >= foe.attackTime) {
      theirWait = 0;
      if (hits(foe.acc, (defence.level + 9) * 64)) hp -= upTo(foe.maxHit);
      const full = 90 + 10 * hitpoints.level;
      if (hp <= 0.4 * full && bag.fish > 0) {
        bag.fish--;
        hp = Math.min(hp + 255, full);
      }
    }
  }
  return cleared;
}

let best = Infinity, cleared = 0;
for (let round = 0; round < 3; round++) {
  const start = process.hrtime.bigint();
  cleared = fight();
  best = Math.min(best, Number(process.hrtime.bigint() - start));
}
console.log(`BenchmarkFight 1 ${best} ns/op ${cleared} dungeons`);
