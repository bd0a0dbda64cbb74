package guild

import (
	"bytes"
	"errors"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/rules/unpack"
)

// Stored is a guild whose economy has yet to be loaded, since that needs its content.
type Stored struct {
	Guild
	// Save is that of the economy, and Scores its row on the leaderboards.
	Save, Scores []byte
}

// Store returns the guild as it is encoded.
func (g *Guild) Store() *Stored {
	s := &Stored{Guild: *g}
	if g.Exists() {
		g.tally.Hurry()
		s.Save, s.Scores = g.Economy.Save(), g.tally.TakeRow(g.Economy)
	}
	return s
}

// Fields describes its stored form.
func (s *Stored) Fields(c *unpack.Codec) {
	unpack.Text(c, &s.Name)
	unpack.Text(c, &s.Notice)
	c.Flag(&s.Closed)
	c.Ints(&s.NoticeBy, &s.Secret)
	unpack.List(c, &s.Members, func(m *Member, c *unpack.Codec) {
		unpack.Int(c, &m.Player)
		unpack.Int(c, &m.Role)
	})
	unpack.List(c, &s.Efforts, (*Effort).fields)
	unpack.Text(c, &s.Save)
	unpack.Text(c, &s.Scores)
}

// Load returns the guild under the content that it was stored with.
func (s *Stored) Load(game *core.Game) (_ *Guild, err error) {
	g := s.Guild
	g.Game = game
	if game.Guild() == nil {
		return nil, errors.New("its content has no guilds")
	}
	if !g.Exists() {
		return &g, nil
	}
	g.Economy, err = game.Guild().Load(s.Save, nil)
	if err != nil {
		return nil, err
	}
	g.tally.Load(s.Scores)
	g.tally.Read(g.Economy)
	return &g, nil
}

// Equal reports whether two guilds are the same, apart from their scores. It brings both to the same moment.
func (g *Guild) Equal(other *Guild) bool {
	encode := func(one *Guild) []byte {
		if g.Exists() && other.Exists() {
			one.advance(Event{At: max(g.Economy.Now(), other.Economy.Now())})
		}
		s := one.Store()
		s.Scores = nil
		return unpack.Seal(nil, s.Fields)
	}
	return bytes.Equal(encode(g), encode(other))
}

func (e *Effort) fields(c *unpack.Codec) {
	unpack.Text(c, &e.Goal)
	c.Ints(&e.From, &e.Until, &e.At, &e.Target, &e.Total)
	unpack.List(c, &e.Parts, func(p *Part, c *unpack.Codec) { c.Ints(&p.Player, &p.Amount) })
}

// Fields describes its stored form.
func (n *News) Fields(c *unpack.Codec) {
	LevelFields(&n.Levels, c)
	for _, players := range [...]*[]int64{&n.Admitted, &n.Removed} {
		unpack.List(c, players, func(player *int64, c *unpack.Codec) { unpack.Int(c, player) })
	}
	unpack.Optional(c, &n.Reached, (*Effort).fields)
}

// LevelFields describes the stored form of upgrades' levels.
func LevelFields(levels *[]core.Change, c *unpack.Codec) {
	unpack.List(c, levels, func(level *core.Change, c *unpack.Codec) {
		unpack.Text(c, &level.ID)
		c.Decimal(&level.By)
	})
}
