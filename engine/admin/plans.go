package admin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/fxamacker/cbor/v2"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// Plan is a push that waits for its time, which also names it.
type Plan struct {
	At   time.Time `json:"at"`
	Hash string    `json:"hash"`
	By   string    `json:"by"`
	// Accepted lists the undeclared losses that were accepted when it was planned.
	Accepted []string `json:"accepted,omitempty"`
	// Failure says why it was not pushed. It then stays listed until it is cancelled.
	Failure string `json:"failure,omitempty"`
}

// storedPlan is the body of a ruling.
type storedPlan struct {
	Hash     string   `cbor:"1,keyasint"`
	By       string   `cbor:"2,keyasint"`
	Accepted []string `cbor:"3,keyasint,omitempty"`
	Failure  string   `cbor:"4,keyasint,omitempty"`
	Registry []byte   `cbor:"5,keyasint"`
}

// planSubject sorts by time.
func planSubject(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000Z") }

func (p storedPlan) body() []byte {
	body, err := cbor.Marshal(p)
	if err != nil {
		panic(err) // It holds only strings and bytes.
	}
	return body
}

func readPlan(body []byte) (p storedPlan) {
	if cbor.Unmarshal(body, &p) != nil {
		return storedPlan{Failure: "the plan is damaged"}
	}
	return p
}

func (p storedPlan) shown(subject string) Plan {
	at, _ := time.Parse(time.RFC3339, subject) // planSubject has written it.
	return Plan{At: at, Hash: p.Hash, By: p.By, Accepted: p.Accepted, Failure: p.Failure}
}

// PlanPush has the servers make a registry take over at a time. It is checked now, and again then.
// With acceptLosses it may bring the undeclared losses that it would bring now, and no others.
func (o *Operator) PlanPush(ctx context.Context, by string, game *registry.Game, at time.Time, acceptLosses bool) (Plan, error) {
	now, err := o.Now(ctx)
	if err != nil {
		return Plan{}, err
	} else if err := checkAhead("at", at, now.At); err != nil {
		return Plan{}, err
	}
	eras, err := o.eras(ctx)
	if err != nil {
		return Plan{}, err
	}
	plan, tolerance := storedPlan{Hash: game.Hash.String(), By: by, Registry: game.Encode()}, journal.DeclaredLosses
	if acceptLosses {
		tolerance = journal.AnyLoss
	}
	if err := o.checkFollows(ctx, eras, game, tolerance); err != nil {
		return Plan{}, err
	}
	plan.Accepted, err = o.Contents.Losses(ctx, eras, game, journal.DeclaredLosses)
	if err != nil {
		return Plan{}, err
	}
	ruling := record.Ruling{Kind: record.PlannedPush, Subject: planSubject(at), Due: at.UnixMilli(), Body: plan.body()}
	return plan.shown(ruling.Subject), o.rule(ctx, ruling, o.auditLine(by, LoggedPlan, 0, ruling.Subject+" "+plan.Hash), func(was []byte) error {
		if was != nil && readPlan(was).Hash != plan.Hash {
			return refuse(Refused, "another registry is planned for %s; cancel that push first", ruling.Subject)
		}
		return nil
	})
}

// checkAhead refuses a time that has passed, or whose year has over four digits.
func checkAhead(field string, at time.Time, now record.Millis) error {
	if at.UnixMilli() <= now || at.UTC().Year() > 9999 {
		return refuse(BadRequest, "%s: give a time that lies ahead; it is now %s", field, stamp(now))
	}
	return nil
}

// Plans lists the pushes that wait, and those that failed, the earliest first.
func (o *Operator) Plans(ctx context.Context) (plans []Plan, err error) {
	stored, err := o.store.Rulings(ctx, record.PlannedPush)
	for _, ruling := range stored {
		plans = append(plans, readPlan(ruling.Body).shown(ruling.Subject))
	}
	return plans, err
}

// PlannedRegistry returns the registry of a plan.
func (o *Operator) PlannedRegistry(ctx context.Context, at time.Time) (*registry.Game, error) {
	ruling, err := o.store.Ruling(ctx, record.PlannedPush, planSubject(at))
	if errors.Is(err, record.ErrNotFound) {
		return nil, noPlan(at)
	} else if err != nil {
		return nil, err
	}
	return readPlan(ruling.Body).game()
}

func (p storedPlan) game() (*registry.Game, error) {
	game, err := registry.Decode(p.Registry)
	if err != nil {
		return nil, refuse(Refused, "the planned registry cannot be read: %v", err)
	}
	return game, nil
}

func noPlan(at time.Time) error {
	return refuse(NotFound, "no push is planned for %s; if one was, it has happened or been cancelled", planSubject(at))
}

// CancelPush removes a plan. If it succeeds, that push does not happen.
func (o *Operator) CancelPush(ctx context.Context, by string, at time.Time) error {
	ruling := record.Ruling{Kind: record.PlannedPush, Subject: planSubject(at)}
	return o.rule(ctx, ruling, o.auditLine(by, LoggedCancelPlan, 0, ruling.Subject), func(was []byte) error {
		if was == nil {
			return noPlan(at)
		}
		return nil
	})
}

// pushPlanned removes the plan in the transaction that starts the version, so only one server does, and none after it is cancelled.
func (o *Operator) pushPlanned(ctx context.Context, subject string, log *slog.Logger) error {
	ruling, err := o.store.Ruling(ctx, record.PlannedPush, subject)
	if errors.Is(err, record.ErrNotFound) || err == nil && ruling.Due == 0 {
		return nil // Another server was first.
	} else if err != nil {
		return err
	}
	eras, err := o.eras(ctx)
	if err != nil {
		return err
	}
	now, err := o.checkedTime(ctx)
	if err != nil {
		return err
	}
	plan, last := readPlan(ruling.Body), eras[len(eras)-1]
	game, err := o.checkPlan(ctx, eras, plan)
	if IsRefusal(err) {
		log.Error("a planned push was refused, and the old content goes on", "planned", subject, "error", err)
		return o.failPlan(ctx, ruling, plan.By, err.Error())
	} else if err != nil {
		return err
	}
	done := record.RulingChange{Ruling: record.Ruling{Kind: ruling.Kind, Subject: subject}, Was: ruling.Body}
	if game.Hash == last.Hash {
		done.Audit = o.auditLine(plan.By, LoggedPlannedPush, 0, fmt.Sprintf("%s was version %d already", subject, last.Number))
		return o.store.ChangeRuling(ctx, done)
	}
	since, err := o.Contents.NextEraFrom(ctx, eras, now)
	if err != nil {
		return err
	}
	era := record.Era{Number: last.Number + 1, Hash: game.Hash, Since: since, By: plan.By}
	done.Audit = o.auditLine(plan.By, LoggedPlannedPush, 0, fmt.Sprintf("%s is version %d, %s", subject, era.Number, game.Hash))
	if err := o.store.AddPlannedEra(ctx, era, plan.Registry, done); err != nil {
		return fmt.Errorf("store the registry: %w", err)
	}
	log.Info("a planned push has taken over", "planned", subject, "content", game.Hash.String())
	o.config.Changed(nil)
	return nil
}

func (o *Operator) checkPlan(ctx context.Context, eras []record.Era, plan storedPlan) (*registry.Game, error) {
	game, err := plan.game()
	if err != nil {
		return nil, err
	}
	if err := o.checkFollows(ctx, eras, game, journal.AnyLoss); err != nil {
		return nil, err
	}
	losses, err := o.Contents.Losses(ctx, eras, game, journal.DeclaredLosses)
	losses = slices.DeleteFunc(losses, func(loss string) bool { return slices.Contains(plan.Accepted, loss) })
	if len(losses) > 0 {
		return nil, refuse(Lossy, "the content has changed since it was planned, and players would lose something: %.2000s", strings.Join(losses, "; "))
	}
	return game, err
}

func (o *Operator) failPlan(ctx context.Context, ruling record.Ruling, by, why string) error {
	plan, was := readPlan(ruling.Body), ruling.Body
	plan.Failure = why
	ruling.Due, ruling.Body = 0, plan.body()
	return o.store.ChangeRuling(ctx, record.RulingChange{Ruling: ruling, Was: was, Audit: o.auditLine(by, LoggedFailedPush, 0, ruling.Subject+" "+why)})
}

// HoldOverduePushes fails the plans whose time has passed, and lists them. It is for a restored backup, since one of them may be what the restore undoes.
func (o *Operator) HoldOverduePushes(ctx context.Context, by string, now time.Time) (held []string, err error) {
	due, err := o.store.DueRulings(ctx, now.UnixMilli())
	for _, ruling := range due {
		if err == nil && ruling.Kind == record.PlannedPush {
			held = append(held, ruling.Subject)
			err = o.failPlan(ctx, ruling, by, "its time had passed when a backup was restored")
		}
	}
	return held, err
}
