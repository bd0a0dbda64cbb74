package record

// RulingKind says what a ruling decides. The texts are stored.
type RulingKind string

// The kinds of ruling.
const (
	// BanEnd lifts the ban of its Player when it is due.
	BanEnd RulingKind = "ban end"
	// Reservation keeps players from taking a name.
	Reservation RulingKind = "reservation"
	// PlannedPush makes a registry take over when it is due.
	PlannedPush RulingKind = "planned push"
)

// Ruling is an operator's decision that stands until it is removed. A restore of a backup carries it forward.
type Ruling struct {
	Kind RulingKind
	// Subject tells apart the rulings of one kind.
	Subject string
	// Player is 0 unless it is about one.
	Player PlayerID
	// Due is when a server must act on it, or 0.
	Due Millis
	// Body is empty in a change that removes the ruling.
	Body []byte
}

// RulingChange writes or removes a ruling, if the one that is stored still has the body Was. That is empty where there was none.
type RulingChange struct {
	Ruling
	Was []byte
	// Audit is stored with the change, if it is set.
	Audit *AuditLine
}
