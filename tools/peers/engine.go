package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/tickless/internal/proof/rig"
)

// The rows that the engine's own benchmarks measure.

// yardstickTick is the game time that one tick of yardstick.cjs stands for.
const yardstickTick = 100 * time.Millisecond

const noConformanceGames = missing("give the conformance games with --shared")

func (b *bench) needBreakInfinity() error {
	if err := need("node", "apt install nodejs npm"); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(b.root, "tools/peers/node_modules/break_infinity.js")); err != nil {
		return missing("break_infinity.js is not installed; run: npm --prefix tools/peers ci")
	}
	return nil
}

func (b *bench) numbersRow() error {
	f, err := b.goBench("engine/decimal", "BesideAPD/^(add|mul|div|ln|pow)$")
	if err != nil {
		return err
	}
	script, absent := &figures{}, b.needBreakInfinity()
	if absent == nil {
		run, err := rig.Time(b.command("node", "tools/peers/numbers.cjs"))
		script = readFigures(run.Output)
		if err != nil {
			return err
		}
	}
	for _, op := range []struct {
		name string
		// The targets are beside apd, and beside break_infinity.js.
		target, scriptTarget float64
	}{{"add", 10, 0}, {"mul", 10, 0}, {"div", 4, 0}, {"ln", 20, 0.5}, {"pow", 0, 1}} {
		ours, apd := f.nanos("BesideAPD/"+op.name+"/decimal"), f.nanos("BesideAPD/"+op.name+"/apd")
		b.add(line{work: op.name + ", 34 digits", result: nanos(ours), beside: "apd " + nanos(apd), score: atLeast(apd/ours, op.target)})
		if absent == nil {
			theirs := script.nanos("/" + op.name)
			b.add(line{work: "the same, against 15 digits", beside: "break_infinity.js " + nanos(theirs), score: atLeast(theirs/ours, op.scriptTarget)})
		}
	}
	if err := errors.Join(f.err, script.err); err != nil {
		return err
	}
	return absent
}

func (b *bench) absenceRow() error {
	if err := b.needBreakInfinity(); err != nil {
		return err
	}
	f, err := b.goBench("engine/core", "^Benchmark(Month|Step|Command|Yardstick)$|^BenchmarkAbsence$//^(1|365)d$")
	if err != nil {
		return err
	}
	tick, step := f.nanos("Yardstick"), f.nanos("Step")
	b.add(line{work: "a step with no closed form", result: nanos(step), beside: "the tick loop " + nanos(tick), score: atMost(step/tick, 2)})
	b.addYears(f)
	if b.Shared == "" {
		b.report.skip(noConformanceGames)
		return f.err
	}
	looped := tick * float64(month/yardstickTick)
	for _, game := range []struct {
		name   string
		target float64
	}{{"chain", 100_000}, {"converters", 10_000}, {"timed", 10_000}, {"large", 300}} {
		ours := f.nanos("Month/" + game.name)
		b.add(line{work: "30 days of " + game.name, result: nanos(ours), beside: "the tick loop " + nanos(looped), score: atLeast(looped/ours, game.target)})
	}
	for _, pause := range []int{50, 5000} {
		large, small := f.nanos(fmt.Sprintf("Command/large/click_every_%d_ms", pause)), f.nanos(fmt.Sprintf("Command/minerloop/click_every_%d_ms", pause))
		b.add(line{work: fmt.Sprintf("a click in large, every %d ms", pause), result: nanos(large), beside: "Miner Loop " + nanos(small), score: atMost(large/small, 2)})
	}
	return f.err
}

// addYears shows the worst of the kinds of absence that BenchmarkAbsence has.
func (b *bench) addYears(f *figures) {
	kinds := f.under("Absence/", "/365d")
	if len(kinds) == 0 {
		f.err = errors.Join(f.err, errors.New("BenchmarkAbsence timed no year"))
		return
	}
	year := func(kind string) float64 { return f.nanos("Absence/" + kind + "/365d") }
	growth := func(kind string) float64 { return year(kind) / f.nanos("Absence/"+kind+"/1d") }
	add := func(worst string, by func(string) float64) {
		kind := slices.MaxFunc(kinds, func(a, b string) int { return cmp.Compare(by(a), by(b)) })
		b.add(line{work: fmt.Sprintf("a year, the %s of %d kinds", worst, len(kinds)), result: nanos(year(kind)),
			beside: "its day " + nanos(year(kind)/growth(kind)), score: ratio(growth(kind))})
	}
	add("slowest", year)
	add("steepest", growth)
}

func (b *bench) boardsRow() error {
	queries, err := b.goBench("internal/live/ranking", "Queries/^top=(10,around=0|0,around=25)$")
	if err != nil {
		return err
	}
	for _, q := range [][2]string{{"the top 10", "Queries/top=10,around=0"}, {"25 on each side", "Queries/top=0,around=25"}} {
		b.add(line{work: q[0] + " of a million", result: nanos(queries.of(q[1], "ns/query-1M")),
			beside: "of 10,000 " + nanos(queries.of(q[1], "ns/query-10k")), score: atMost(queries.of(q[1], "x"), 3)})
	}
	commands, err := b.goBench("internal/live/ranking", "Commands", "-benchtime", b.For.String())
	if err != nil {
		return err
	}
	b.add(line{work: "a command with three boards, no network", result: nanos(commands.of("Commands", "ns/command-with")),
		beside: "with none " + nanos(commands.of("Commands", "ns/command-without")), score: atMost(commands.of("Commands", "x"), 1.1)})
	return errors.Join(queries.err, commands.err)
}

func (b *bench) postgresRow() error {
	f, err := b.goBench("tools/loadgen", "PostgresBesidePgbench", "-benchtime", "1x", "-for", b.For.String())
	if err != nil {
		return err
	} else if len(f.values) == 0 {
		return missing("PostgreSQL is not installed; run: apt install postgresql")
	}
	targets := map[int]float64{64: 3, 1000: 10}
	for _, players := range []int{64, 1000} {
		of := func(unit string) float64 { return f.of(fmt.Sprint("PostgresBesidePgbench/players=", players), unit) }
		micros := func(unit string) time.Duration { return time.Duration(of(unit) * 1e3) }
		ours := throughput{rate: of("commands/s"), p99: 1000 * micros("p99-ms"), cpu: rig.Spent{Server: micros("server-µs/command"), Client: micros("client-µs/command")}}
		b.add(ours.line(count(players)+" connections").against("pgbench", ours, throughput{rate: of("pgbench/s")}, targets[players]))
		b.add(line{work: "the database's CPU for each", result: durationText(micros("db-µs/command")), beside: "pgbench " + durationText(micros("pgbench-db-µs")),
			score: ratio(of("pgbench-db-µs") / of("db-µs/command"))})
	}
	return f.err
}
