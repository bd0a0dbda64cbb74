package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"example.com/tickless/internal/operate/stats"
)

type statsCommands struct {
	Players  playersStatsCommand  `cmd:"" help:"New and active players by day, and how many came back."`
	Online   onlineStatsCommand   `cmd:"" help:"Players online, every five minutes."`
	Progress progressStatsCommand `cmd:"" help:"Who reached each achievement, upgrade and reset, how soon, and who stopped there."`
	Economy  economyStatsCommand  `cmd:"" help:"The sums of each resource's sources and sinks."`
	Flows    flowsStatsCommand    `cmd:"" help:"Sources and sinks by day and cause."`
	Health   healthStatsCommand   `cmd:"" help:"Faults, stranded players, the last backup, disk and lag."`
}

// statsFormat is the flags of a command that prints a table of the statistics.
type statsFormat struct {
	JSON bool `name:"json" xor:"format" help:"Print JSON."`
	CSV  bool `name:"csv" env:"-" xor:"format" help:"Print CSV, for a spreadsheet."`
}

// print shows a table, unless getting it failed. People first get what introduce says.
func (f statsFormat) print(result stats.Table, err error, introduce func() error) error {
	if err == nil && f.CSV {
		return stats.WriteCSV(os.Stdout, result)
	}
	return format{f.JSON}.print(result, err, func() error {
		if err := introduce(); err != nil {
			return err
		}
		var rows [][]any
		err := result.Rows(func(cells ...any) {
			row := make([]any, len(cells))
			for i, cell := range cells {
				row[i] = cmp.Or[any](cell, "-")
			}
			rows = append(rows, row)
		})
		if err != nil {
			return err
		}
		return table(rows)
	})
}

func sayScope(scope stats.Scope) error {
	say("Counted since %s. Days are those of UTC.", when(scope.Since))
	if scope.Waiting > 0 {
		say("The figures still lack %s.", count(scope.Waiting, "report"))
	}
	return nil
}

// periodFlags convert to a stats.Period.
type periodFlags struct {
	Days int    `default:"30" env:"-" help:"How many days to show."`
	To   string `placeholder:"DAY" env:"-" help:"The last of them, as 2030-01-31. The default is today."`
}

type playersStatsCommand struct {
	statsFormat
	periodFlags
}

// Run shows the players by day.
func (c *playersStatsCommand) Run(ctx context.Context, d *desk) error {
	players, err := d.Statistics(nil).Players(ctx, stats.Period(c.periodFlags))
	return c.print(players, err, func() error {
		say("Online now: %d.", players.Online)
		return sayScope(players.Scope)
	})
}

type onlineStatsCommand struct {
	statsFormat
	periodFlags
}

// Run shows the players online.
func (c *onlineStatsCommand) Run(ctx context.Context, d *desk) error {
	online, err := d.Statistics(nil).Online(ctx, stats.Period(c.periodFlags))
	return c.print(online, err, func() error { return sayScope(online.Scope) })
}

type progressStatsCommand struct {
	statsFormat
	BeganUnder int    `placeholder:"VERSION" env:"-" help:"Only the players who began under this version of the content."`
	Sim        string `placeholder:"FILE" env:"-" help:"A result of contentc sim --json, whose bots' times get columns of their own."`
}

// Run shows where players get to.
func (c *progressStatsCommand) Run(ctx context.Context, d *desk) error {
	progress, err := d.Statistics(nil).Progress(ctx, c.BeganUnder)
	if err == nil && c.Sim != "" {
		err = compare(progress, c.Sim)
	}
	return c.print(progress, err, func() error {
		say("Times are seconds since a player began. A player has stopped after %d days away.", stats.StoppedAfter)
		return sayScope(progress.Scope)
	})
}

func compare(progress *stats.Progress, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return progress.Compare(file)
}

type economyStatsCommand struct {
	statsFormat
	periodFlags
}

// Run shows the totals of a period.
func (c *economyStatsCommand) Run(ctx context.Context, d *desk) error {
	economy, err := d.Statistics(nil).Economy(ctx, stats.Period(c.periodFlags))
	return c.print(economy, err, func() error {
		say("From %s to %s.", economy.From, economy.To)
		return sayScope(economy.Scope)
	})
}

type flowsStatsCommand struct {
	statsFormat
	periodFlags
	ID string `arg:"" optional:"" help:"A resource or a generator. With --csv, leave it out for all."`
}

// Run shows sources and sinks.
func (c *flowsStatsCommand) Run(ctx context.Context, d *desk) error {
	if c.ID != "" {
		flows, err := d.Statistics(nil).Flows(ctx, c.ID, stats.Period(c.periodFlags))
		return c.print(flows, err, func() error { return sayScope(flows.Scope) })
	} else if !c.CSV {
		return errors.New("name one of the resources that tickless stats economy lists, or give --csv for all")
	}
	all, err := d.Statistics(nil).AllFlows(ctx, stats.Period(c.periodFlags))
	return c.print(all, err, nil)
}

type healthStatsCommand struct {
	statsFormat
	periodFlags
}

// Run shows the game's health.
func (c *healthStatsCommand) Run(ctx context.Context, d *desk) error {
	h, err := d.Statistics(nil).Health(ctx, stats.Period(c.periodFlags))
	return c.print(h, err, func() error {
		lastBackup := "none"
		if !h.LastBackup.IsZero() {
			lastBackup = when(h.LastBackup)
		}
		say("Last backup: %s. Database: %s. Stranded players: %d. Reports to be counted: %d.", lastBackup, mebibytes(h.DatabaseBytes), h.Stranded, h.Waiting)
		if err := listServers(h.Servers); err != nil {
			return err
		}
		say("Formulas that have faulted: %d.", len(h.Faults))
		return nil
	})
}

func listServers(servers []stats.Server) error {
	rows := [][]any{{"server", "seen", "silent", "connections", "free", "commit", "leaderboardLag", "clockDoubt", "storeFailures", "panics", "lockouts", "overruns", "unpruned"}}
	for _, s := range servers {
		rows = append(rows, []any{
			s.Number, when(s.Seen), s.Silent, s.Connections, mebibytes(s.FreeBytes), time.Duration(s.CommitMicros) * time.Microsecond,
			time.Duration(s.LeaderboardLagMillis) * time.Millisecond, time.Duration(s.ClockDoubtMillis) * time.Millisecond,
			s.StoreFailures, s.Panics, s.Lockouts, s.Overruns, s.Unpruned,
		})
	}
	return table(rows)
}

func mebibytes(bytes int64) string {
	if bytes < 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
