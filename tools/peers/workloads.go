package main

// workloadsRow times a month away in games that are shaped like the popular ones.
func (b *bench) workloadsRow() error {
	if err := b.needBreakInfinity(); err != nil {
		return err
	}
	f, err := b.goBench("engine/core", "^Benchmark(Workload|Yardstick)$", "-benchtime", (b.For / 4).String())
	if err != nil {
		return err
	}
	looped := f.nanos("Yardstick") * float64(month/yardstickTick)
	for _, w := range []struct {
		game, test string
		target     float64
		shared     bool
	}{
		{"curves", "", 200, true}, {"autobuyers", "", 100, true}, {"selfboost", "", 25, true}, {"gathering", "", 1000, true}, {"fighting", "", 20, true},
		{"prestige", "a_long_absence", 100, false}, {"prestige", "with_a_steward", 100, false},
		{"seasons", "", 100, false}, {"shops", "", 200, false}, {"ascent", "", 5, false},
	} {
		if w.shared && b.Shared == "" {
			b.report.skip(noConformanceGames)
			continue
		}
		ours := f.sumUnder("Workload/" + w.game + "/" + w.test)
		b.add(line{work: "30 days of " + w.game + " " + w.test, result: nanos(ours), beside: "the tick loop " + nanos(looped), score: atLeast(looped/ours, w.target)})
	}
	return f.err
}
