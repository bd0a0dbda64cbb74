package record

// Kind is a sort of stored thing. The numbers are stored.
type Kind uint8

// The kinds.
const (
	Players Kind = iota
	Tables
	// Offices has one thing, the PostOffice.
	Offices
	Guilds
)

// Key names a stored thing. Its top byte is the kind and the rest is the id, so a store
// needs one column for any kind, and a player's key is their number. No thing has the key 0.
type Key int64

const (
	idBits = 56
	maxID  = 1<<idBits - 1
	// LastKey is above all keys.
	LastKey Key = 1<<63 - 1
)

// PostOffice is the thing that holds the letters to many players.
const PostOffice = Key(Offices)<<idBits | 1

// Key returns the key of the thing with that id, or 0 for an id that no thing can have.
func (k Kind) Key(id int64) Key {
	if id < 1 || id > maxID {
		return 0
	}
	return Key(k)<<idBits | Key(id)
}

// First is the lowest key of the kind.
func (k Kind) First() Key { return k.Key(1) }

// Last is the highest key of the kind.
func (k Kind) Last() Key { return k.Key(maxID) }

// Kind returns the kind of the thing.
func (k Key) Kind() Kind { return Kind(k >> idBits) }

// ID returns the id of the thing, or 0 if it is of another kind.
func (k Key) ID(of Kind) int64 {
	if k.Kind() != of {
		return 0
	}
	return int64(k & maxID)
}

// Player returns the player that the key names, or 0.
func (k Key) Player() PlayerID { return PlayerID(k.ID(Players)) }

// Table returns the table that the key names, or 0.
func (k Key) Table() TableID { return TableID(k.ID(Tables)) }

// Key returns the key under which the player is stored.
func (p PlayerID) Key() Key { return Players.Key(int64(p)) }

// Key returns the key under which the table is stored.
func (t TableID) Key() Key { return Tables.Key(int64(t)) }

// Describe names the thing for an operator.
func (k Key) Describe() string {
	switch k.Kind() {
	case Tables:
		return "table " + k.Table().String()
	case Offices:
		return "the post office"
	case Guilds:
		return "guild " + GuildID(k.ID(Guilds)).String()
	default:
		return "player " + k.Player().String()
	}
}
