package wire

import (
	"errors"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/live/inbox"
)

func (m *message) claim(r *Request) (err error) {
	r.Letter, err = m.whole(letterField)
	if r.Letter == 0 {
		err = errors.New("letter: the number of a letter is needed")
	}
	return errors.Join(err, m.only("claim", typeField, idField, opField, letterField))
}

// ClaimMessage takes a letter out of the inbox, and gives its gifts. Its type is "command".
type ClaimMessage struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	// Op is "claim".
	Op     string `json:"op"`
	Letter int64  `json:"letter"`
}

// InboxMessage asks for the letters that wait. Its type is "inbox".
type InboxMessage struct {
	Type string `json:"type"`
	ID   string `json:"id,omitempty"`
}

// LettersMessage answers an inbox with the oldest 100. Its type is "letters".
type LettersMessage struct {
	Type     string         `json:"type"`
	ID       string         `json:"id"`
	Now      core.Millis    `json:"now"`
	Revision int64          `json:"revision"`
	Letters  []inbox.Letter `json:"letters"`
}
