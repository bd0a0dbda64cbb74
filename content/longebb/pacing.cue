package longebb

pacing: {
	"the first dungeon falls in the first sitting": {reach: "cleared1", between: ["15m", "90m"]}
	"no skill is left behind": {reach: "min(combing, netting, prying, gleaning, cooking, smithing, joinery, stitching, brewing, arms, vigour) >= 8", between: ["30m", "3h"]}
	"a player in a hurry is halfway down in an afternoon": {goal: "cleared4", reach: "cleared4", between: ["90m", "6h"]}
	"three visits a day reach the reef within a week": {habit: "visits", reach: "cleared3", between: ["1d", "5d"]}
	"something new every few minutes at first": {over: "2h", longestWait: "12m"}
	"a player who returns is not kept waiting": {over: "6h", longestCatchUp: "200ms"}
}
