package journal

import "example.com/tickless/engine/record"

// WithoutNote is the body of a grant's receipt with only what was given, and by whom. It is nil for one that cannot be read.
func WithoutNote(receipt []byte) []byte {
	event, err := ReadEvent(record.Entry{Body: receipt})
	if err != nil {
		return nil
	}
	event.Note = ""
	if event.Letter != nil {
		event.Letter.Text = ""
	}
	return event.body()
}

// Worth is gifts as a record.Grant keeps them.
func Worth(gifts []Gift) []byte { return (&Event{Kind: Granted, Gifts: gifts}).body() }

// TakeBackReceipt encodes a take-back, in the ids and units of the player's own content.
func (e *Event) TakeBackReceipt() []byte { return e.body() }
