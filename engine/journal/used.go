package journal

import (
	"slices"

	"example.com/tickless/engine/record"
)

// usedIDs proves most ids new without asking the store. Ids rise with time,
// but not within a millisecond or across two devices, so it keeps the last few.
type usedIDs struct {
	newest record.ID
	// Every used id above horizon is in recent.
	horizon record.ID
	recent  [16]record.ID
	next    int
}

func (u *usedIDs) add(id record.ID) {
	if dropped := u.recent[u.next]; dropped.After(u.horizon) {
		u.horizon = dropped
	}
	u.recent[u.next], u.next = id, (u.next+1)%len(u.recent)
	if id.After(u.newest) {
		u.newest = id
	}
}

func (u *usedIDs) mayHold(id record.ID) bool {
	return !id.After(u.newest) && (!id.After(u.horizon) || slices.Contains(u.recent[:], id))
}

// MayHaveUsed is false for an id that the player has certainly never sent.
func (p *Player) MayHaveUsed(id record.ID) bool { return p.used.mayHold(id) }

// UsedUpTo declares that any id up to newest may have been sent, and none above it.
func (p *Player) UsedUpTo(newest record.ID) { p.used = usedIDs{newest: newest, horizon: newest} }
