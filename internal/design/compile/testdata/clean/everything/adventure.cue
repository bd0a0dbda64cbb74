package game

calendar: {zone: "Europe/Paris", dayStarts: "4h"}
bag: size: "5 + hoe"
slots: hand: name: "Hand"
loadouts: ["Work", "War"]
queue: size: 3

resources: vigour: {start: 9, cap: 9}
settings: {crop: options: ["Oats", "Rye"], share: {max: 1, step: 0.25}}
items: {
	sickle: {category: "tools", sells: grain: 2, slot: "hand", requires: "hoe", effects: [{on: "plot", pow: 1.5}]}
	cider: {start: 1, cap: 9, charges: 2, use: {gain: vigour: {min: 1, max: "2 + crop"}, say: "You have {cider} left."}}
}
questions: beggar: {when: "day() > 0 && price(hoe) < cap(vigour)", repeat: true, answers: alms: cost: grain: 1}
actions: thresh: {once: "week", takes: vigour: 1, clears: ["hoe"], cancels: ["sow"], rolls: [{name: "Luck", chance: "share", gain: sickle: 1}]}
automations: thresher: {act: "thresh", after: ["calendar.day", "rain.end"]}
fight: {health: "vigour", attackTime: 1, hitChance: "1 / (1 + foe(wit))", damage: "1 + worn(sickle)", perDamage: grain: 1, eat: cider: "vigour < 3"}
foes: crow: {health: 3, attackTime: 2, damage: {min: 1, max: 2}, stats: wit: 1}
dungeons: rookery: foes: ["crow", "crow"]
