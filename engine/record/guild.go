package record

// GuildID names a guild. It follows from how the guild's name looks, so the fence keeps two from having one name.
type GuildID int64

// String is the guild's code, which is written as a table's is.
func (g GuildID) String() string { return TableID(g).String() }

// Key returns the key under which the guild is stored.
func (g GuildID) Key() Key { return Guilds.Key(int64(g)) }
