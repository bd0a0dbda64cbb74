package wire

import (
	"errors"
	"fmt"
	"strconv"

	"example.com/tickless/internal/rules/board"
)

// What a rank message asks for, unless it says otherwise.
const (
	defaultTop    = 10
	defaultAround = 2
)

func (m *message) query(q *board.Query) (err error) {
	q.Board, err = m.text(boardField)
	q.Top, q.Around = defaultTop, defaultAround
	return errors.Join(err, m.tag(), m.upTo(topField, board.MaxTop, &q.Top), m.upTo(aroundField, board.MaxAround, &q.Around),
		m.flag(previousField, &q.Previous), m.only("rank", typeField, idField, boardField, topField, aroundField, previousField))
}

func (m *message) upTo(f field, most int, value *int) (err error) {
	if m[f].kind == 0 {
		return nil
	}
	*value, err = strconv.Atoi(string(m[f].text))
	if err != nil || m[f].kind != '0' || *value < 0 || *value > most {
		return fmt.Errorf("%s: a whole number from 0 to %d is needed", fieldNames[f], most)
	}
	return nil
}
