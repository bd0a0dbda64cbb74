// Package inbox shows a player their letters, and lets them claim each once. The package journal delivers them.
package inbox

import (
	"context"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/live/turns"
	"example.com/tickless/internal/rules/view"
)

// MostShown is how many letters a client is sent. The rest follow as these are claimed.
const MostShown = 100

// List returns the oldest letters that wait for a player who is at the present. If there
// are too many, it first leaves out those that do not fit, or they could hide the rest for good.
func List(ctx context.Context, p *journal.Player, most int) (letters []Letter, err error) {
	stored, err := p.Inbox(ctx)
	stored = slices.DeleteFunc(stored, func(r journal.Received) bool { return !r.Waits(p.Now()) })
	for i := 0; i < len(stored) && len(letters) < most; i++ {
		r := stored[i]
		gifts, misfit := p.GiftsOf(ctx, r.Letter)
		if journal.DoesNotFit(misfit) {
			gifts = r.Gifts
		} else if misfit != nil {
			return nil, misfit
		}
		if tooMany := len(letters)+len(stored)-i > most; tooMany && (misfit != nil || journal.GiveWhole(p.Clone(), gifts) != nil) {
			continue
		}
		letters = append(letters, Letter{
			Number: r.Number, For: r.For, Text: r.Text, Rank: r.Rank, Sent: r.Sent, Expires: r.Expires, Gifts: named(p.Game().Registry(), gifts),
		})
	}
	return letters, err
}

func named(game *registry.Game, gifts []journal.Gift) (all []view.Gift) {
	for _, gift := range gifts {
		name := gift.ID
		if entry, found := game.Find(gift.ID); found {
			name = game.Entries[entry].Name
		}
		all = append(all, view.Gift{ID: gift.ID, Name: name, Amount: gift.Amount})
	}
	return all
}

// Claim is the command that takes the letter with that number out of the inbox, and gives its gifts.
type Claim int64

// Matches implements turns.Command.
func (c Claim) Matches(e *journal.Event) bool { return e.Kind == journal.Claimed && e.To == int64(c) }

// Apply implements turns.Command. It also clears out the letters that have expired.
func (c Claim) Apply(loop *turns.Loop, p *journal.Player, id record.ID) (*journal.Event, error) {
	stored, err := p.Inbox(loop.Context())
	if err != nil {
		return nil, err
	}
	event := p.Event(journal.Claimed)
	event.ID, event.To, event.Result.Refusal = id, int64(c), core.NoLetter
	if i := slices.IndexFunc(stored, func(r journal.Received) bool { return r.Number == event.To && r.Waits(p.Now()) }); i >= 0 {
		gifts, err := p.GiftsOf(loop.Context(), stored[i].Letter)
		if err == nil {
			err = journal.GiveWhole(p.Player, gifts)
		}
		switch {
		case journal.DoesNotFit(err):
			event.Result.Refusal = core.DoesNotFit
		case err != nil:
			return nil, err
		default:
			event.Result.Refusal, event.Gifts = core.Accepted, gifts
			p.Discard(event.To)
		}
	}
	for _, r := range stored {
		if !r.Waits(p.Now()) {
			p.Discard(r.Number)
		}
	}
	p.Write(&event)
	return &event, nil
}
