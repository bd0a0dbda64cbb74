package palimpsest

leaderboards: {
	wordiest: {
		name: "Most words", meta: icon: "📚"
		description: "Every word, scraped or not."
		score:       "lifetime(words)"
		when:        "lifetime(words) > 0"
	}
	firstScrape: {
		name: "Fastest first scrape", meta: icon: "🔪"
		description: "The time from your first word to your first clean page."
		score:       "time"
		when:        "lifetime(glosses) > 0"
		order:       "lowest"
		format:      "duration"
	}
}
