// Package journal is a player or a table as stored: a checked state, and the Log of
// events that led to it, one for each revision. Servers and operators both make their
// changes through it, so that whatever they do can be replayed.
package journal

import (
	"errors"
	"fmt"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/spelling"
	"example.com/tickless/internal/rules/table"
)

// ErrDamaged means that what is stored of a player cannot be used.
var ErrDamaged = errors.New("damaged save")

// Kind is what made a revision. The numbers are stored.
type Kind uint8

// The kinds of event.
const (
	Began Kind = iota + 1
	Commanded
	Left
	Returned
	Switched
	// Stranded is a content change that the player sat out, because a migration faulted. Note says which.
	Stranded
	Granted
	// Restored goes back to revision To.
	Restored
	Imported
	// Rewound sets the player's real time back to To, after a wrong clock.
	Rewound
	// Snapshot is where replay starts again under another core.Arithmetic.
	Snapshot
	// Joined is a first connection to a server, and Parted the end of the last one, while play goes on at another.
	// A server also joins again after its lease has lapsed.
	Joined
	Parted
	// Tabled is a command at a table, and Collected takes home what one owes the player.
	Tabled
	Collected
	// Advanced stores how far a long catch-up has come, so that it can go on from there.
	Advanced
	// Informed is a bulletin that the player has met.
	Informed
	// Claimed is the command that takes the letter numbered To out of the inbox, and gives its Gifts.
	Claimed
	// Guilded is a command to a guild.
	Guilded
	// TakenBack removes the Gifts of a grant, as far as the player has them.
	TakenBack
)

var kindNames = [...]string{
	"", "began", "command", "left", "returned", "switched", "stranded", "granted", "restored", "imported", "rewound", "snapshot",
	"joined", "parted", "command", "collected", "advanced", "informed", "command", "command", "taken back",
}

func (k Kind) String() string { return kindNames[k] }

// Event is one revision of a player. To replay it, advance to At and do what it says.
type Event struct {
	Kind     Kind
	ID       record.ID
	Revision int64
	// At is real time, and Clock game time.
	At, Clock record.Millis
	// Era names the player's content from this event on. Passed is later if they are stranded.
	Era, Passed int
	Arithmetic  int
	// Seed is that of a player who Began. It is secret.
	Seed    core.Seed
	Command core.Command
	Promise Promise
	Result  core.Result
	AtTable *AtTable

	// By is the operator, and Note their reason.
	By, Note string
	To       int64
	Gifts    []Gift
	// Taken holds, for each of the Gifts of a take-back, how much of it the player had.
	Taken []Gift
	// Save is the whole state after an event that cannot be worked out again. It holds the seed.
	Save []byte
	// Letter is one that the event has put into the inbox.
	Letter *Letter
	// Following is the player's after an event that may have changed it.
	Following *Following
	InGuild   *InGuild
	// Perks, if set, are the levels of the guild's upgrades from this event on.
	Perks *[]core.Change
}

// AtTable is the player's side of what happened at a table.
type AtTable struct {
	// Table is 0 for a command that named or opened none.
	Table    record.TableID
	Command  table.Command
	Transfer core.Transfer
}

// IsCommand says that a client sent it, and chose its id.
func (e *Event) IsCommand() bool { return e.Kind.isCommand() }

func (k Kind) isCommand() bool { return k == Commanded || k == Tabled || k == Claimed || k == Guilded }

// Transfers returns what it moved between the player and a table or a guild.
func (e *Event) Transfers() []core.Transfer {
	switch {
	case e.InGuild != nil:
		return e.InGuild.Transfers
	case e.AtTable != nil && !e.AtTable.Transfer.IsZero():
		return []core.Transfer{e.AtTable.Transfer}
	default:
		return nil
	}
}

// Gift is one part of a grant.
type Gift struct {
	ID     string
	Amount decimal.Decimal
}

// GiftsFrom takes amounts of a registry that are plain numbers.
func GiftsFrom(amounts []registry.Amount) (gifts []Gift) {
	for _, amount := range amounts {
		gifts = append(gifts, Gift{amount.Of.ID, amount.Formula.Expr.Value})
	}
	return gifts
}

// Give grants all the gifts, or none.
func Give(p *core.Player, gifts []Gift) error {
	amounts, err := amountsOf(p, gifts)
	if err != nil {
		return err
	}
	return p.Grant(amounts)
}

// Take removes as much of each gift as the player has, and says how much that was.
func Take(p *core.Player, gifts []Gift) (taken []Gift, err error) {
	amounts, err := amountsOf(p, gifts)
	if err != nil {
		return nil, err
	}
	amounts, err = p.TakeBack(amounts)
	for i, amount := range amounts {
		taken = append(taken, Gift{ID: gifts[i].ID, Amount: amount.Amount})
	}
	return taken, err
}

func amountsOf(p *core.Player, gifts []Gift) ([]core.Amount, error) {
	amounts := make([]core.Amount, len(gifts))
	for i, gift := range gifts {
		entry, err := Find(p.Game().Registry(), gift.ID)
		if err != nil {
			return nil, err
		}
		amounts[i] = core.Amount{Entry: entry, Amount: gift.Amount}
	}
	return amounts, nil
}

// Misfit is the error of a gift that cannot be given now.
type Misfit struct{ error }

// DoesNotFit reports whether an error is a Misfit, or says that a gift's registry is damaged, which must not lock its player out.
func DoesNotFit(err error) bool {
	_, misfit := errors.AsType[Misfit](err)
	return misfit || errors.Is(err, ErrDamaged)
}

// Holdings are the kinds of entry that can be given.
const Holdings = registry.Quantities | registry.Buyable

// GiveWhole is Give, and returns a Misfit for whatever would not reach the player.
func GiveWhole(p *core.Player, gifts []Gift) error {
	game := p.Game().Registry()
	for _, gift := range gifts {
		entry, found := game.Find(gift.ID)
		if found && Holdings.Has(game.Entries[entry].Kind) && p.Own(entry).Add(gift.Amount) == p.Own(entry) {
			return Misfit{fmt.Errorf("%v %s would vanish in the rounding of the %v that the player has", gift.Amount, gift.ID, p.Own(entry))}
		}
	}
	if err := Give(p, gifts); err != nil {
		return Misfit{err}
	}
	return nil
}

// Find returns the place of the entry that an operator has named.
func Find(game *registry.Game, id string) (int, error) {
	if entry, found := game.Find(id); found {
		return entry, nil
	}
	known := make([]string, len(game.Entries))
	for i := range game.Entries {
		known[i] = game.Entries[i].ID
	}
	return 0, fmt.Errorf("the game has no %.80q%s", id, spelling.Hint(id, known))
}
