package guilds

import (
	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

// checkNewName refuses a name that an operator has reserved, or that passes for the one which another guild has now.
func (gs *Guilds) checkNewName(id record.GuildID, name string) (core.Refusal, error) {
	reserved, err := account.IsReserved(gs.runner.Context, gs.store, name)
	if err != nil || reserved {
		return core.BadName, err
	}
	d, likeness := &gs.directory, names.LikenessOf(name)
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := gs.rereadDirectory(); err != nil {
		return core.Accepted, err
	}
	for other, listed := range d.guilds {
		if other != id && listed.likeness.PassesFor(likeness) {
			return core.NameTaken, nil
		}
	}
	return core.Accepted, nil
}

// Noticed has a player's guild read their name again, as after an operator has hidden it.
func (gs *Guilds) Noticed(player record.PlayerID) { gs.noticed.Store(int64(player), gs.runner.Wall()) }

// noticedSince reports whether a player's name may have changed since a review.
func (gs *Guilds) noticedSince(player int64, review record.Millis) bool {
	at, found := gs.noticed.Load(player)
	return found && at.(record.Millis) >= review
}

// forgetNoticed drops what every guild's next review covers.
func (gs *Guilds) forgetNoticed(now record.Millis) {
	gs.noticed.Range(func(player, at any) bool {
		if at.(record.Millis) < now-reviewEvery {
			gs.noticed.CompareAndDelete(player, at)
		}
		return true
	})
}
