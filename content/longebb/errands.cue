package longebb

import "strings"

// Three boards, each of which posts one errand a day. `count` is a formula that never falls.
_boards: {
	shore: [
		{name: "Firewood for the widows", what: "loads of timber combed", count: _total.combing, need: 150},
		{name: "The cats are starving", what: "nets hauled", count: _total.netting, need: 150},
		{name: "Ballast for a hopeful captain", what: "seams pried", count: _total.prying, need: 150},
		{name: "The doctor is out of everything", what: "bundles gleaned", count: _total.gleaning, need: 150},
	]
	bench: [
		{name: "Supper at the lifeboat house", what: "meals cooked", count: _total.makeMeal, need: 80},
		{name: "A new clapper for the fog bell", what: "bars smelted", count: _total.makeBar, need: 50},
		{name: "Lengthen the pier again", what: "planks sawn", count: _total.makePlank, need: 50},
		{name: "Something for the harbourmaster's nerves", what: "tonics brewed", count: _total.makeTonic, need: 30},
	]
	watch: [
		{name: "They are getting into the bins", what: "small foes beaten", count: _total.pest, need: 40},
		{name: "Clear the carter's road", what: "large foes beaten", count: _total.brute, need: 20},
	]
}

// How often a kind of action has been done, in all regions together.
_total: {
	for kind in ["combing", "netting", "prying", "gleaning", "makeMeal", "makeBar", "makePlank", "makeTonic", "pest", "brute"] {
		(kind): "(" + strings.Join([for i, _ in _regions {"times(\(kind)\(i+1))"}], " + ") + ")"
	}
}

// Each day's draw notes which errand is posted, and where its count stood.
for board, errands in _boards let posted = "\(board)Errand" let from = "\(board)From" {
	resources: {(posted): visible: false, (from): visible: false}
	actions: "\(board)Draw": {once: "day", manual: false, visible: false, outcomes: [for i, e in errands {sets: {(posted): i + 1, (from): e.count}}]}
	automations: "\(board)Post": {act: "\(board)Draw", manual: false, visible: false}
	for i, e in errands let done = "\(board)\(i+1)Done" {
		values: (done): "(\(posted) == \(i+1)) * min(\(e.count) - \(from), \(e.need))"
		actions: "\(board)\(i+1)Claim": {
			name:    e.name, description:             "{\(done)} of \(e.need) \(e.what).", picture: "art/token.svg", tags: "errand"
			visible: "\(posted) == \(i+1)", requires: "\(done) >= \(e.need)"
			sets: (posted): 0, gain: {tokens: 1, coins: "100 * depth^2"}
		}
	}
}
