package game

id:   "calendar"
name: "calendar"

calendar: zone:      "America/NewYork" // error: did you mean "America/New_York"
calendar: dayStarts: "24h" // error: under 24 hours
calendar: weekStarts: "Sunday" // error: weekStarts
resources: gold: {}
buffs: {
	long: schedule: {from: "2030-01-01T00:00:00Z", until: "2030-01-03T00:00:00Z", every: "day"} // error: never end
	odd: schedule: {from: "2030-01-01T00:00:00Z", until: "2030-01-03T00:00:00Z", every: "weekly"} // error: "week"
}
leaderboards: best: {score: "gold", period: "year"} // error: "month"
