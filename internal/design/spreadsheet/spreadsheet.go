// Package spreadsheet reads a CSV file as spreadsheet programs save it, into rows of typed
// cells. It never guesses at a number: a cell has one reading, or is a mistake.
package spreadsheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Type is the sorts of value that a cell may hold.
type Type uint8

// The types. A column may allow several.
const (
	Text Type = 1 << iota
	Number
	Bool
)

// Column is one that the designer asks for. The file's other columns are not read.
type Column struct {
	Name string
	Type Type
	// Optional lets its cells be empty.
	Optional bool
}

// Cell is a cell that is not empty.
type Cell struct {
	Column string
	Type   Type
	// Value is the text, the number in JSON's syntax, or "true" or "false".
	Value string
	// Offset is where it starts in the file, in bytes.
	Offset int
}

// Mistake is something wrong with a stretch of the file.
type Mistake struct {
	Start, End int
	Warning    bool
	Text       string
}

// The limits on a file, and on the mistakes reported in it.
const (
	MaxRows     = 100_000
	maxMistakes = 50
)

// Read returns the rows below the header, which is the first row to name every
// column. Mark is the decimal mark, "." or ",", or "" to tell it from the numbers.
func Read(text string, columns []Column, mark string) ([][]Cell, []Mistake) {
	grid, mistake := findGrid(text, columns)
	if mistake != nil {
		return nil, []Mistake{*mistake}
	}
	r := reader{grid: grid, columns: columns, stated: mark, mark: cmp.Or(mark, grid.inferMark(columns))}
	var rows [][]Cell
	for _, record := range grid.records {
		if len(r.mistakes) >= maxMistakes {
			break
		}
		if row := r.row(record); len(row) > 0 {
			rows = append(rows, row)
		}
	}
	if len(rows)+len(r.mistakes) == 0 {
		return nil, []Mistake{{Warning: true, Text: "the table has no rows below its header"}}
	}
	return rows, r.mistakes
}

type reader struct {
	*grid
	columns []Column
	// stated is the decimal mark that the designer gave, and mark is that or the one that the file shows.
	stated, mark string
	mistakes     []Mistake
	// Each of these is said once in a file.
	askedMark, warnedRounding bool
}

var totals = regexp.MustCompile(`^(?i:(grand |sub)?totals?|sum):?$`)

func (r *reader) row(rec record) []Cell {
	if !slices.ContainsFunc(r.places, func(place int) bool { return rec.at(place).text != "" }) || !r.fits(rec) {
		return nil
	}
	if first := rec.at(0); totals.MatchString(first.text) && first.text[0] < 'a' && rec.number == r.records[len(r.records)-1].number {
		r.fail(rec, first, "", "this looks like a row of totals; keep those on another sheet, or write the word in lower case if it is data")
		return nil
	}
	var row []Cell
	for i, column := range r.columns {
		switch f := rec.at(r.places[i]); {
		case f.text != "":
			cell, problem := r.cell(rec, f, column)
			row = append(row, cell)
			if problem != "" {
				r.fail(rec, f, column.Name, problem)
			}
		case !column.Optional:
			r.fail(rec, f, column.Name, fmt.Sprintf("the cell is empty; fill it, or declare the column as %s?: to allow that", column.Name))
			return nil
		}
	}
	return row
}

// fits refuses a row whose cells may have slipped into the wrong columns.
func (r *reader) fits(rec record) bool {
	spills := slices.ContainsFunc(rec.fields[min(r.width, len(rec.fields)):], func(f field) bool { return f.text != "" })
	if len(rec.fields) == r.usualWidth && !spills || len(rec.fields) == r.width {
		return true
	}
	r.fail(rec, rec.at(0), "", fmt.Sprintf("the header has %d cells and this row has %d; an empty cell needs its %q, and a cell that holds one needs quotes",
		r.width, len(rec.fields), r.separator))
	return false
}

func (r *reader) fail(rec record, f field, column, text string) {
	place := fmt.Sprint("row ", rec.number)
	if column != "" {
		place += ", column " + column
	}
	r.mistakes = append(r.mistakes, Mistake{Start: f.offset, End: f.offset + max(1, len(f.text)), Text: place + ": " + text})
}

var (
	sheetError = regexp.MustCompile(`^(#[A-Z/0]+[!?]|#N/A|#NV|#{3,}|Err:\d+)$`)
	// A formula would take a date for a subtraction or a division.
	date = regexp.MustCompile(`^(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/](\d\d|\d{4}))$`)
	// rounded is what a spreadsheet shows, and saves, of a long number: three digits in the format Scientific, and up to six in General.
	rounded = regexp.MustCompile(`^[-−]?\d[.,]\d{2,5}E[-+]\d{2,3}$`)
	truths  = map[string]string{"true": "true", "yes": "true", "1": "true", "false": "false", "no": "false", "0": "false"}
)

func (r *reader) cell(rec record, f field, column Column) (cell Cell, problem string) {
	cell = Cell{Column: column.Name, Type: Text, Value: f.text, Offset: f.offset}
	truth := truths[strings.ToLower(f.text)]
	switch point, comma := readNumber(f.text, "."), readNumber(f.text, ","); {
	case sheetError.MatchString(f.text):
		return cell, fmt.Sprintf("the spreadsheet saved its error %s here; mend the cell and save again", f.text)
	case column.Type&Number != 0 && point+comma != "":
		cell.Type = Number
		cell.Value, problem = r.choose(f.text, point, comma)
		r.warnOfRounding(rec, f, column)
	case column.Type&Bool != 0 && truth != "":
		cell.Type, cell.Value = Bool, truth
	case column.Type&Number != 0 && date.MatchString(f.text):
		problem = fmt.Sprintf("%q is a date; give the cell a number format and type it again", f.text)
	case column.Type&Text != 0:
	case column.Type&Number != 0:
		problem = fmt.Sprintf("%.40q is not a number; write it plainly, as in 1500, 0.25, 15%% or 1.5E+20", f.text)
	default:
		problem = fmt.Sprintf("%.40q is neither TRUE nor FALSE", f.text)
	}
	return cell, problem
}

// choose picks between what a number is with a decimal point and with a decimal comma.
func (r *reader) choose(text, point, comma string) (number, problem string) {
	marked := map[string]string{".": point, ",": comma}[r.mark]
	switch {
	case marked != "":
		return marked, ""
	case r.stated != "":
		return "0", fmt.Sprintf("%.40q is not a number with the decimal mark %q, which @data states", text, r.stated)
	case point == "" || comma == "" || point == comma || r.askedMark:
		return cmp.Or(point, comma), ""
	}
	r.askedMark = true
	return "0", fmt.Sprintf(`%s is ambiguous: %s with a decimal point, %s with a decimal comma; say which with decimal="." or decimal="," in @data`, text, point, comma)
}

func (r *reader) warnOfRounding(rec record, f field, column Column) {
	if !r.warnedRounding && rounded.MatchString(f.text) {
		r.fail(rec, f, column.Name, f.text+" may have lost digits, since a spreadsheet saves only those that it shows; "+
			"to keep them all, give the column a number format with six decimals or more")
		r.warnedRounding, r.mistakes[len(r.mistakes)-1].Warning = true, true
	}
}
