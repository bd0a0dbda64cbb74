// Package pacing checks a game's `pacing` claims by sending bots through it.
package pacing

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/catchup"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/duration"
	"example.com/tickless/tools/contentc/internal/report"
)

// overtime is how many times its latest time a bot plays on, so that a late arrival has a figure too.
const overtime = 3

// Run checks all the claims of a game that compiled.
func Run(compiled *compile.Result) []runner.Outcome {
	game := core.NewGame(compiled.Game)
	outcomes := make([]runner.Outcome, len(compiled.Pacing))
	for i, claim := range compiled.Pacing {
		outing := bots.Outing{Persona: claim.Persona, Start: runner.Start, Length: claim.Over}
		if claim.Reach != nil {
			outing.Until, outing.Length = claim.Reach.Expr, min(max(overtime*claim.Latest, 60_000), registry.MaxDuration)
		}
		if claim.Goal != nil {
			outing.Goal = &claim.Goal.Formula
		}
		if claim.LongestCatchUp > 0 {
			// All that the claim allows is played, so no verdict rests on an estimate.
			outing.AbsenceBudget = max(claim.LongestCatchUp*catchup.WorkPerMillisecond, catchup.UsualBudget)
		}
		journal := bots.Play(game, outing)
		failures := Faults(compiled, journal)
		if path, failure := judge(claim, journal); len(failures) == 0 && failure != "" {
			failures = append(failures, compiled.Message(registry.Problem{Path: path, Message: failure}))
		}
		outcomes[i] = runner.Outcome{Name: claim.Name, Failures: failures}
	}
	return outcomes
}

// judge says where and how a claim is false, if it is.
func judge(claim compile.Pace, j *bots.Journal) (registry.Path, string) {
	if claim.LongestCatchUp > 0 {
		return claim.Path.To("longestCatchUp"), judgeCatchUps(claim.LongestCatchUp, j)
	}
	if claim.Reach == nil {
		if len(j.Waits) == 0 || j.Waits[0].Length <= claim.LongestWait {
			return nil, ""
		}
		return claim.Path.To("longestWait"), fmt.Sprintf("expected no wait over %s, but %v went %s without a purchase, %s",
			duration.Format(claim.LongestWait), j.Persona, figure(j.Waits[0].Length, claim.LongestWait), report.Describe(j, j.Waits[0]))
	}
	expected := fmt.Sprintf("expected %q between %s and %s, but %v", claim.Reach.Text, duration.Format(claim.Earliest), duration.Format(claim.Latest), j.Persona)
	switch between := claim.Path.To("between"); {
	case j.UntilFaulted:
		return claim.Reach.Path, fmt.Sprintf("fault in the formula %q, %s into the run: %s", claim.Reach.Text, duration.Rough(j.Length), runner.FaultMeaning)
	case !j.Arrived:
		return between, fmt.Sprintf("%s had not reached it after %s", expected, duration.Format(j.Length))
	case j.Length < claim.Earliest || j.Length > claim.Latest:
		return between, fmt.Sprintf("%s reached it at %s", expected, figure(j.Length, claim.Latest))
	default:
		return nil, ""
	}
}

// judgeCatchUps tells of the costliest absence, if it takes longer than the limit.
func judgeCatchUps(limit registry.Millis, j *bots.Journal) string {
	if len(j.Absences) == 0 {
		return "" // A fault ended the run.
	}
	worst := slices.MaxFunc(j.Absences, func(a, b bots.Absence) int { return cmp.Compare(a.Work, b.Work) })
	if worst.Work <= limit*catchup.WorkPerMillisecond {
		return ""
	}
	taken := report.ServerTime(worst.Work)
	if worst.Estimated {
		taken = fmt.Sprintf("an estimated %s (%s for the first %s)", taken, report.ServerTime(worst.Counted), duration.Rough(worst.Played))
	}
	failure := fmt.Sprintf("expected no catch-up over %s, but when %v leaves at %s, %s away takes the server %s",
		duration.Format(limit), j.Persona, duration.Rough(worst.At), duration.Rough(worst.Away), taken)
	if blame := report.Blame(j, worst); blame != "" {
		failure += ", spent on " + blame
	}
	return failure
}

// figure writes a time, in full if it would otherwise look like the limit that it passed.
func figure(actual, limit registry.Millis) string {
	if duration.Rough(actual) == duration.Rough(limit) {
		return fmt.Sprintf("%s plus %s", duration.Format(limit), duration.Rough(actual-limit))
	}
	return duration.Rough(actual)
}

// Faults places each fault that ended a run at its formula.
func Faults(compiled *compile.Result, j *bots.Journal) []source.Message {
	var messages []source.Message
	for _, fault := range j.Faults {
		problem := registry.Problem{Path: compiled.Faulty(fault), Message: fmt.Sprintf("fault at %s in the formula %q, by %s into the run of %v: %s",
			fault.Part, fault.Formula, duration.Rough(j.Length), j.Persona, runner.FaultMeaning)}
		messages = append(messages, compiled.Message(problem))
	}
	return messages
}
