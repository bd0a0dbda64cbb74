package offline

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/duration"
	"example.com/tickless/internal/rules/formula"
)

// checkCredit tries offline.credit on absences of all lengths, for a few imagined
// players. It returns an error if it falls, and otherwise a warning if it can exceed `away`.
func checkCredit(game *registry.Game) (errs, warnings []registry.Problem) {
	if game.OfflineCredit.Expr.Op == formula.Read && game.OfflineCredit.Expr.Reading.Measure == formula.Away {
		return nil, nil
	}
	problem := func(format string, args ...any) []registry.Problem {
		return []registry.Problem{{Path: registry.Path{"offline", "credit"}, Message: fmt.Sprintf(format, args...)}}
	}
	absences := absencesToTry(game.OfflineCredit.Expr)
	for _, progress := range []stage{beginner, advanced, richest} {
		p := newPlayer(game, progress)
		var before, paidBefore registry.Millis
		for _, away := range absences {
			paid := p.credit(away)
			// The richest player's numbers may be out of anyone's reach, so they fail no game.
			if paid < paidBefore && progress != richest {
				return problem("must not fall as away grows, but %s away earns %s, and %s only %s",
					duration.Format(before), duration.Format(paidBefore), duration.Format(away), duration.Format(paid)), nil
			}
			if paid > away && warnings == nil {
				warnings = problem("can exceed away (%s away earns %s), so players gain by staying away", duration.Format(away), duration.Format(paid))
			}
			before, paidBefore = away, paid
		}
	}
	return nil, warnings
}

// absencesToTry grows from a second to years, and also lies on each side of every number in the formula.
func absencesToTry(credit *formula.Expr) []registry.Millis {
	const mostNumbers = 200
	var absences []registry.Millis
	credit.Walk(func(e *formula.Expr) {
		if at, _ := e.Value.Shift(3).Int64(); at > 1000 && at < registry.MaxDuration && len(absences) < 3*mostNumbers {
			absences = append(absences, at-1, at, at+1)
		}
	})
	for seconds := int64(1); seconds < 1e9; seconds += 1 + seconds/20 {
		absences = append(absences, seconds*1000)
	}
	slices.Sort(absences)
	return absences
}

type stage uint8

const (
	beginner stage = iota // has nothing
	advanced              // has every upgrade and achievement, and one of all else
	richest               // also has a million of every quantity
)

// player is an imagined state to read formulas on.
type player struct {
	*registry.Game
	*registry.Imagined
	stage stage
	away  decimal.Decimal
}

func newPlayer(game *registry.Game, progress stage) *player {
	p := &player{Game: game, stage: progress}
	p.Imagined = game.Imagine(p.read)
	return p
}

func (p *player) credit(away registry.Millis) registry.Millis {
	p.away = decimal.New(away, -3)
	seconds, ok := p.Eval(p.OfflineCredit.Expr)
	// Rounding hides the last digits' noise, as in away / 3 * 3.
	paid, _ := seconds.RoundDigits(25).Shift(3).Int64()
	if !ok {
		paid = away
	}
	return max(0, min(paid, p.OfflineLimit))
}

// someDay is 2030-01-01.
const someDay = 21_915

func (p *player) read(r *formula.Reading) decimal.Decimal {
	switch r.Measure {
	case formula.Away:
		return p.away
	case formula.Own:
		return p.own(r.Index)
	case formula.Absent:
		return decimal.Zero
	case formula.Day, formula.Week, formula.Month:
		return decimal.FromInt(registry.PeriodRead(r.Measure).Of(someDay))
	default:
		return p.amount()
	}
}

func (p *player) amount() decimal.Decimal {
	return [...]decimal.Decimal{decimal.Zero, decimal.One, decimal.New(1, 6)}[p.stage]
}

func (p *player) own(index int) decimal.Decimal {
	switch e := &p.Entries[index]; {
	case p.stage == beginner && e.Start != nil:
		start, _ := e.Start.Expr.Fixed()
		return start
	case e.Kind == registry.Setting || e.Kind == registry.Upgrade && p.stage != beginner:
		most, _ := e.Max.Expr.Fixed()
		return most
	case registry.Quantities.Has(e.Kind):
		return p.amount()
	default:
		return formula.Truth(p.stage != beginner)
	}
}
