package windfall

pacing: {
	"the light comes within minutes": {reach: _sapling, between: ["1m", "5m"]}
	"the story is told in one sitting": {reach: _after, between: ["20m", "1h"]}
	for answer, _ in _endings {
		"a player can find the ending \(answer)": {goal: "\(answer)Ending", reach: goal, between: ["20m", "90m"]}
	}
	"nothing drags": {over: "30m", longestWait: "5m"}
	"a player who returns is not kept waiting": {over: "30m", longestCatchUp: "50ms"}
}
