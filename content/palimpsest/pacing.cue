package palimpsest

pacing: {
	"the first scrape falls in the first hour": {reach: "lifetime(glosses) > 0", between: ["25m", "1h"]}
	"the first hour is busy": {over: "1h", longestWait: "4m"}
	"the whole chain is automated in one sitting": {reach: "chancellor", between: ["45m", "2h"]}
	"1e308 takes about a day": {reach: "shelf308", between: ["8h", "30h"]}
	"three visits a day pass 1e100 within days": {habit: "visits", reach: "shelf100", between: ["1d", "4d"]}
	"a player who returns is not kept waiting": {over: "1d", longestCatchUp: "200ms"}
}
