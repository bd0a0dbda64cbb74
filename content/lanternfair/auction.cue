package lanternfair

resources: curios: {name: "Curios", description: "Won at the midnight auction. Each adds 3% to cheer.", meta: {icon: "🎁", one: "Curio"}, visible: "curios >= 1"}

// No lot goes for less, so bidding against an accomplice wins nothing cheaply.
_reserve: 8

tables: auction: {
	name:        "Midnight auction"
	description: "Three curios, one at a time. Bid in secret, \(_reserve) tickets at least: the highest bidder pays their bid and takes the curio. The others pay nothing, and their bids are never shown. A tie goes to the next seat after the last buyer, or at first to the lowest seat. A bid that you have placed binds you, even if you leave."
	meta: icon: "🔨"
	stake:    "tickets"
	requires: "tickets >= 1"
	seats: {min: 2, max: 6}
	buyIn: {min: _reserve, max: 500}
	stay:   _reserve
	rounds: 3
	pause:  "10s"

	variables: {
		price: name: "Sold for"
		buyer: {name: "Last buyer", meta: show: "seat", lasts: true}
	}
	seatVariables: offer: {name: "Bid", seen: "owner"}
	values: {
		best: highest: "offer"
		// Of equal bids, the first after the last buyer wins, so that ties go round.
		bestBidder: {next: "offer == best", after: "buyer"}
	}

	moves: {
		bid: {name: "Bid", secret: true, amount: {min: _reserve, max: "stack"}, do: [{set: offer: "amount"}]}
		pass: {name: "Pass", secret: true}
	}
	phases: {
		bidding: {
			name: "Bidding"
			turn: {together: true, moves: ["bid", "pass"], deadline: "45s", default: "pass"}
			next: [{when: "best > 0", to: "sale"}, {to: "end"}]
		}
		sale: {
			name: "Sold"
			do: [
				{set: {price: "best", buyer: "bestBidder"}},
				{spend: "price", each: "seat == buyer"},
				{gain: curios: 1, each: "seat == buyer"},
			]
			next: "end"
		}
	}
}

_bidders: [
	for who in ["ann", "bob", "cat"] for step in [{set: tickets: 50}, {join: "auction", value: 40}] {step, as: who},
	{wait: "10s"},
]

tests: {
	"the highest sealed bid buys the curio": [
		for step in _bidders {step},
		{moving: ["ann", "bob", "cat"]},
		{as: "bob", move: "bid", value: 21},
		{as: "bob", move: "bid", value: 22, refused: "not_your_turn"},
		{as: "bob", sees: {offer: 21, moved: "bid 21"}},
		{as: "cat", move: "pass"},
		{as: "ann", sees: {"bob.offer": "?", "bob.moved": "?", "cat.moved": "?", "bob.stack": 40, best: "?"}},
		{as: "ann", move: "bid", value: 13},
		{as: "cat", sees: {price: 21, buyer: 2, "ann.offer": "?", "ann.stack": 40, "bob.stack": 19}},
		{as: "bob", expect: {curios: 1, cheer: 1.03}},
		{as: "bob", leave: "auction"},
		{as: "bob", expect: tickets: 29},
	]
	"no curio goes for less than the reserve": [
		for step in _bidders {step},
		{as: "ann", offers: ["bid 8..40", "pass"]},
		{as: "ann", move: "bid", value: 7, refused: "out_of_range"},
		{wait: "45s"},
		{phase: "pausing"},
		{as: "ann", expect: curios: 0},
		{sees: {price: 0, "ann.stack": 40}},
	]
	"ties go round, and the auction ends after three lots": [
		for step in _bidders {step},
		for _ in [1, 2, 3] for step in [{as: "ann", move: "bid"}, {as: "bob", move: "pass"}, {as: "cat", move: "bid"}, {wait: "10s"}] {step},
		{phase: "closed"},
		{as: "ann", expect: {curios: 2, tickets: "50 - 2 * 8"}},
		{as: "bob", expect: {curios: 0, tickets: 50}},
		{as: "cat", expect: {curios: 1, tickets: "50 - 8"}},
	]
}
