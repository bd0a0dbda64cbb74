package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/tickless/internal/proof/rig"
)

// figures are what Go benchmarks reported, by name and unit.
type figures struct {
	values map[[2]string]float64
	// err lists what was asked for and is not there, as when a benchmark has been renamed.
	err error
}

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.+)$`)

// goBench runs the benchmarks that stand beside the code in a folder. The flags come after the default of -benchtime.
func (b *bench) goBench(folder, pattern string, flags ...string) (*figures, error) {
	args := []string{"test", "./" + folder, "-run", "^$", "-bench", pattern, "-benchtime", (b.For / 25).String()}
	run, err := rig.Time(b.command("go", append(args, flags...)...))
	return readFigures(run.Output), err
}

func readFigures(output string) *figures {
	f := &figures{values: map[[2]string]float64{}}
	for _, found := range benchmarkLine.FindAllStringSubmatch(output, -1) {
		for pairs := strings.Fields(found[2]); len(pairs) >= 2; pairs = pairs[2:] {
			if value, err := strconv.ParseFloat(pairs[0], 64); err == nil {
				f.values[[2]string{found[1], pairs[1]}] = value
			}
		}
	}
	return f
}

func (f *figures) of(name, unit string) float64 {
	value, found := f.values[[2]string{name, unit}]
	if !found {
		f.err = errors.Join(f.err, fmt.Errorf("no benchmark %s reported %s", name, unit))
	}
	return value
}

func (f *figures) nanos(name string) float64 { return f.of(name, "ns/op") }

// under lists what stands between a prefix and a suffix in the names of timed benchmarks.
func (f *figures) under(prefix, suffix string) (middles []string) {
	for key := range f.values {
		if name := key[0]; key[1] == "ns/op" && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
			middles = append(middles, name[len(prefix):len(name)-len(suffix)])
		}
	}
	slices.Sort(middles)
	return middles
}

// sumUnder adds up the times of the benchmarks whose names start with a prefix.
func (f *figures) sumUnder(prefix string) (total float64) {
	rests := f.under(prefix, "")
	if len(rests) == 0 {
		return f.nanos(prefix)
	}
	for _, rest := range rests {
		total += f.nanos(prefix + rest)
	}
	return total
}
