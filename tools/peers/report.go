package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/tickless/internal/proof/rig"
)

// line is one result, and what it is set beside.
type line struct {
	work, result, beside string
	score                score
	// cpu is for each command or connection.
	cpu rig.Spent
}

type score struct{ ratio, target, verdict string }

// ratio has no target.
func ratio(x float64) score { return score{ratio: figure(x) + "x"} }

// atLeast and atMost judge a ratio, unless the target is 0.
func atLeast(x, target float64) score { return bounded(x, target, "≥", x >= target) }
func atMost(x, target float64) score  { return bounded(x, target, "≤", x <= target) }

func bounded(x, target float64, sign string, met bool) score {
	if target == 0 {
		return ratio(x)
	}
	return ratio(x).judged(met, sign+" "+figure(target)+"x")
}

func (s score) judged(met bool, target string) score {
	s.target, s.verdict = target, "MISSED"
	if met {
		s.verdict = "met"
	}
	return s
}

type report struct {
	// row is the one that is being measured.
	row           string
	lines, absent []string
	met, judged   int
}

func (t *report) add(l line) {
	cpu := func(spent time.Duration) string {
		if spent == 0 {
			return ""
		}
		return figure(spent.Seconds() * 1e6)
	}
	cells := []string{t.row, l.work, l.result, l.beside, l.score.ratio, l.score.target, l.score.verdict, cpu(l.cpu.Server), cpu(l.cpu.Client)}
	t.lines = append(t.lines, strings.Join(cells, "\t"))
	if l.score.verdict != "" {
		t.judged++
	}
	if l.score.verdict == "met" {
		t.met++
	}
}

func (t *report) skip(why missing) {
	t.absent = append(t.absent, fmt.Sprintf("Left out of %s: %s\n", t.row, why))
}

func (t *report) print(out io.Writer) error {
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(aligned, "Row\tWork\tResult\tBeside\tRatio\tTarget\t\tServer µs\tClient µs")
	fmt.Fprintln(aligned, strings.Join(t.lines, "\n"))
	if err := aligned.Flush(); err != nil {
		return err
	}
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(out, strings.TrimRight(line, " \n"))
	}
	_, err := fmt.Fprintf(out, "\nThe µs are of CPU, for each command or connection. Targets met: %d of %d.\n%s", t.met, t.judged, strings.Join(t.absent, ""))
	return err
}

// figure keeps three digits, which is more than any two runs agree on.
func figure(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return "?"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	return humanize.Commaf(rounded)
}

func count(n int) string { return humanize.Comma(int64(n)) }

func perSecond(rate float64) string { return figure(rate) + "/s" }

func durationText(d time.Duration) string { return nanos(float64(d)) }

func nanos(ns float64) string {
	for _, unit := range []string{"ns", "µs", "ms"} {
		if ns < 1000 {
			return figure(ns) + " " + unit
		}
		ns /= 1000
	}
	return figure(ns) + " s"
}
