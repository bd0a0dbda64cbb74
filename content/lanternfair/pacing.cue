package lanternfair

pacing: {
	"the first wish comes early": {reach: "times(wish) >= 1", between: ["30s", "3m"]}
	"six kinds of stall in the first hour": {reach: "carousel >= 1", between: ["15m", "50m"]}
	"the first hour is busy": {over: "1h", longestWait: "4m"}
	"it is busy without clicking too": {habit: "idle", over: "1h", longestWait: "4m"}
	"three visits a day borrow the moon within a week": {habit: "visits", reach: "moon >= 1", between: ["3d", "7d"]}
	"the dawn takes most of a week": {reach: "dawn", between: ["4d", "8d"]}
	"a player who returns is not kept waiting": {over: "1d", longestCatchUp: "50ms"}
}
