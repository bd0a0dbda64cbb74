package lanternfair

// Random events. The player sends each wish, so an absence draws nothing.
actions: wish: {
	name:        "Send up a sky lantern"
	description: "Make a wish. Something usually hears."
	meta: icon: "🌠"
	picture:  "art/wish.svg"
	requires: "candleStall >= 3"
	visible:  "candleStall >= 1"
	cooldown: "3m - 15s * tailwind"
	showOdds: true
	outcomes: [
		{weight: 4, gain: glow: "50 + 60 * rate(glow)"},
		{weight: 3, starts: ["crowd"]},
		{weight: 2, starts: ["sparks"]},
		{weight: "1 + luckyCat", gain: tickets: 1},
	]
}

buffs: {
	crowd: {
		name: "A sudden crowd", meta: icon: "👥"
		description: "Three times the cheer."
		visible:     actions.wish.visible
		duration:    "40s"
		effects: [{on: "cheer", mul: 3}]
	}
	sparks: {
		name: "Shower of sparks", meta: icon: "✨"
		description: "Lighting a lantern gives ten times the glow."
		visible:     actions.wish.visible
		duration:    "20s"
		effects: [{on: "light", mul: 10}]
	}
	festival: {
		name: "Festival moon", meta: icon: "🎑"
		description: "Every Saturday and Sunday (UTC): twice the cheer."
		schedule: {from: "2024-01-06T00:00:00Z", until: "2024-01-08T00:00:00Z", every: "7d"}
		effects: [{on: "cheer", mul: 2}]
	}
}

// The daily reward. Resources remember the streak, and the day on which it last grew.
resources: {
	tickets: {name: "Tickets", description: "Good at the prize counter, and nowhere else.", picture: "art/ticket.svg", meta: icon: "🎟️", visible: "lifetime(tickets) + tickets > 0"}
	streak: {name: "Nights running", description: "Miss two days and it starts again.", meta: icon: "📅", visible: "streak >= 1"}
	lastOpened: visible: false
}

_nextStreak: "if(day() - lastOpened <= 2, streak + 1, 1)"

actions: openGates: {
	name:        "Open the gates"
	description: "Once a day (UTC): five minutes of glow, and two tickets plus one for each night running, up to seven."
	meta: icon: "⛩️"
	requires: "chestnutCart >= 1"
	once:     "day"
	sets: {streak: _nextStreak, lastOpened: "day()"}
	gain: {glow: "5m * rate(glow)", tickets: "2 + min(\(_nextStreak), 7)"}
}

// Older saves hold a streak but not its day, which is worked out in the player's favour.
migrations: [{name: "streaks follow the calendar", sets: lastOpened: "day() - floor(since(openGates) / 1d)", inverse: sets: lastOpened: 0}]

// The prize counter.
upgrades: {
	goldfish: {name: "Goldfish", description: "Each one adds a tenth to cheer.", meta: icon: "🐠", max: 12, cost: tickets: {base: 2, growth: 1.6, round: "down"}, effects: [{on: "cheer", mul: 1.1}]}
	luckyCat: {name: "Lucky cat", description: "Each one makes a wish likelier to bring a ticket.", meta: icon: "🐱", max: 3, cost: tickets: {base: 3, growth: 3}}
	tailwind: {name: "Paper windmill", description: "Each one readies the sky lantern 15 seconds sooner.", meta: icon: "🌬️", max: 4, cost: tickets: {base: 3, growth: 2}}
	encore: {name: "Tin whistle", description: "Each one makes crowds and sparks last a quarter longer.", meta: icon: "🪈", max: 3, cost: tickets: {base: 5, growth: 2}, effects: [{on: ["crowd.duration", "sparks.duration"], mul: 1.25}]}
	haggler: {name: "Enormous bear", description: "Nobody argues with it: stalls cost a fifth less.", meta: icon: "🧸", cost: tickets: 30, effects: [{on: [for stall in _stalls {"\(stall.id).cost"}], mul: 0.8}]}
	for prize in ["goldfish", "luckyCat", "tailwind", "encore", "haggler"] {
		(prize): {requires: "lifetime(tickets) > 0", tags: "prize"}
	}
}
