package crowd

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/internal/proof/client"
)

// seat is a player's place at a table.
type seat struct {
	// moves holds the opening JSON of each move that it is willing to make.
	moves [][]byte
	// due is the command to send, with uuid.Nil for its id, or empty. turn is the turn that it answers.
	due, turn []byte
}

// Moves is the load of a crowd that sits at tables: each player moves as soon as it is their turn. It needs Linux.
func Moves() Load { return Load{Command: uuid.Nil.String(), InFlight: 1} }

// Sit opens tables of a kind, and fills so many seats of each.
func (c *Crowd) Sit(kind string, seats, buyIn int, moves ...string) error {
	var offers [][]byte
	for _, move := range moves {
		offers = append(offers, fmt.Appendf(nil, `{"move":%q`, move))
	}
	var group errgroup.Group
	for party := range slices.Chunk(c.conns, seats) {
		group.Go(func() (err error) {
			request := fmt.Sprintf(`"op":"open","target":%q`, kind)
			for i := 0; i < len(party) && err == nil; i++ {
				var code []byte
				party[i].seat = &seat{moves: offers}
				code, err = party[i].command(fmt.Sprintf(`%s,"value":%d`, request, buyIn))
				request = fmt.Sprintf(`"op":"join","table":%q`, code)
			}
			return err
		})
	}
	return group.Wait()
}

// InParties has the players of each party send their commands one after the other. A command is its fields after the id.
func (c *Crowd) InParties(size int, commandsOf func(party, place int) []string) error {
	var group errgroup.Group
	for party, conns := range slices.Collect(slices.Chunk(c.conns, size)) {
		group.Go(func() error {
			for place, conn := range conns {
				for _, fields := range commandsOf(party, place) {
					if _, err := conn.command(fields); err != nil {
						return err
					}
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// command waits for the ack, and returns the code of the table that it names, if any.
func (c *conn) command(fields string) (code []byte, err error) {
	handle := func(message []byte) error {
		switch {
		case c.seat.noteTable(message):
		case has(message, `"type":"ack"`):
			code = append([]byte{}, between(message, `"table":"`, '"')...)
		default:
			return fmt.Errorf("send %s: %q", fields, message)
		}
		return nil
	}
	err = c.send(appendFrame(nil, textFrame, fmt.Appendf(nil, `%s%s",%s}`, idPrefix, client.NewID(time.Now().UnixMilli()), fields)))
	for buffer := make([]byte, 4096); err == nil && code == nil; {
		err = c.readOnce(buffer, handle)
	}
	return code, err
}

// noteTable says whether a message shows the table, and notes the move that it calls for.
func (s *seat) noteTable(message []byte) bool {
	if !bytes.HasPrefix(message, []byte(`{"type":"table",`)) {
		return false
	}
	// What is on offer comes last, and is the only list to end the message.
	if !bytes.HasSuffix(message, []byte(`]}}`)) {
		return true
	}
	_, offered, _ := bytes.Cut(message, []byte(`"moves":[`))
	turn := between(message, `"turn":`, ',')
	for _, offer := range s.moves {
		if bytes.Contains(offered, offer) && !bytes.Equal(turn, s.turn) {
			s.turn = append(s.turn[:0], turn...)
			s.due = append(append(s.due[:0], movePrefix...), offer[len(`{"move":`):]...)
			s.due = append(append(s.due, `,"table":"`...), between(message, `"code":"`, '"')...)
			s.due = append(append(append(s.due, `","turn":`...), turn...), '}')
		}
	}
	return true
}

const idPrefix = `{"type":"command","id":"`

var movePrefix = idPrefix + uuid.Nil.String() + `","op":"move","target":`

func between(message []byte, before string, after byte) []byte {
	_, rest, _ := bytes.Cut(message, []byte(before))
	value, _, _ := bytes.Cut(rest, []byte{after})
	return value
}
