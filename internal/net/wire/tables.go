package wire

import (
	"errors"
	"fmt"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// AtTable is a command at a table.
type AtTable struct {
	// Table is 0 for open, and for a code that no table can have.
	Table   record.TableID
	Command table.Command
}

// tableFields are those that each operation takes.
var tableFields = [...][]field{
	table.Open:   {typeField, idField, opField, targetField, valueField, privateField},
	table.Join:   {typeField, idField, opField, tableField, valueField},
	table.Leave:  {typeField, idField, opField, tableField},
	table.Move:   {typeField, idField, opField, tableField, targetField, turnField, valueField},
	table.SitOut: {typeField, idField, opField, tableField},
	table.SitIn:  {typeField, idField, opField, tableField},
}

func (m *message) atTable(op table.Op) (*AtTable, error) {
	at := &AtTable{Command: table.Command{Op: op, Amount: table.NoAmount}}
	c := &at.Command
	var code, target, turn, value error
	if op != table.Open {
		at.Table, code = record.ParseTableID(string(m[tableField].text)), m.needText(tableField)
	}
	if op == table.Open || op == table.Move {
		c.Target, target = m.target()
	}
	if op == table.Move {
		c.Turn, turn = m.whole(turnField)
	}
	if m[valueField].kind != 0 {
		c.Amount, value = m.whole(valueField)
	}
	return at, errors.Join(code, target, turn, value, m.flag(privateField, &c.Private), m.only(op.String(), tableFields[op]...))
}

func (m *message) sought() (record.TableID, error) {
	if m[tableField].kind == 0 {
		return 0, nil
	}
	return record.ParseTableID(string(m[tableField].text)), m.needText(tableField)
}

func (m *message) whole(f field) (int64, error) {
	number, ok := m.number(f)
	if whole, fits := number.Int64(); ok && fits && number.IsWhole() && whole >= 0 {
		return whole, nil
	}
	return 0, fmt.Errorf("%s: a whole number from 0 up to 9e18 is needed", fieldNames[f])
}
