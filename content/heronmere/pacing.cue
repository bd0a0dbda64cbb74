package heronmere

pacing: {
	"a hamlet within minutes": {reach: "hamlet", between: ["2m", "8m"]}
	"coin arrives in the first hour": {reach: "marketTown", between: ["25m", "1h"]}
	"the first hour is busy": {over: "1h", longestWait: "3m"}
	"a port on the first day, without clicking": {habit: "idle", reach: "port", between: ["3h", "12h"]}
	"the Heron Light takes most of a week": {reach: "wonder", between: ["3d", "8d"]}
	"three visits a day get there too": {habit: "visits", reach: "wonder", between: ["7d", "16d"]}
	"a player who returns is not kept waiting": {over: "1d", longestCatchUp: "500ms"}
}
