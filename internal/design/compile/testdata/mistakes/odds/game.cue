package game

id:   "odds"
name: "odds"

resources: gem: {}
actions: {
	plain: showOdds: true // error: no odds to show
	mixed: showOdds: true // error: both pull and bonus
	twice: showOdds: true
	pull: outcomes: [{gain: gem: 1}]
	bonus: rolls: [{gain: gem: 1}]
}
automations: {
	pulls: {after: ["mixed", "twice"], act: "pull"}
	again: {after: "twice", act: "pull"}
	bonuses: {after: "mixed", act: "bonus"}
}
