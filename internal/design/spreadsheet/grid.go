package spreadsheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"example.com/tickless/internal/rules/spelling"
)

// grid is a file split into cells, from its header on.
type grid struct {
	separator rune
	// places holds the place in a record of each column that is asked for.
	places []int
	// width counts the header's cells, and usualWidth those of most records.
	width, usualWidth int
	records           []record
}

// record is a row that is not empty. Its number is the one that a spreadsheet shows.
type record struct {
	number int
	fields []field
}

type field struct {
	text   string
	offset int
}

func (r record) at(place int) field {
	if place < len(r.fields) {
		return r.fields[place]
	}
	return field{offset: r.fields[0].offset}
}

// maxRowsAboveHeader is how many rows of titles and notes may stand above the header.
const maxRowsAboveHeader = 50

// findGrid takes as the separator the one with which a row names every column.
func findGrid(text string, columns []Column) (*grid, *Mistake) {
	nearest, mostFound := record{fields: []field{{}}}, -1
	for _, separator := range ",;\t|" {
		s := newScanner(text, separator)
		for range maxRowsAboveHeader {
			header, err := s.next()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				continue
			}
			places := header.find(columns)
			found := len(slices.DeleteFunc(slices.Clone(places), func(place int) bool { return place < 0 }))
			if found == len(columns) {
				return s.grid(header, places)
			} else if found > mostFound {
				nearest, mostFound = header, found
			}
		}
	}
	return nil, nearest.missingColumn(columns)
}

func (r record) find(columns []Column) []int {
	places := make([]int, len(columns))
	for i, column := range columns {
		places[i] = slices.IndexFunc(r.fields, func(f field) bool { return f.text == column.Name })
		if places[i] < 0 {
			places[i] = slices.IndexFunc(r.fields, func(f field) bool { return plainName(f.text) == plainName(column.Name) })
		}
	}
	return places
}

// plainName lets "Base price" head the column basePrice.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func (r record) missingColumn(columns []Column) *Mistake {
	var names []string
	for _, f := range r.fields[:min(len(r.fields), 100)] {
		names = append(names, fmt.Sprintf("%.40s", f.text))
	}
	missing, start := columns[slices.Index(r.find(columns), -1)].Name, r.fields[0].offset
	if r.number == 0 {
		return &Mistake{Text: fmt.Sprintf("the file is empty; it needs a header row that names the column %q", missing)}
	}
	return &Mistake{Start: start, End: start + 1, Text: fmt.Sprintf("row %d: the header has no column %q%s", r.number, missing, spelling.Hint(missing, names))}
}

// scanner yields the rows of a file that are not empty.
type scanner struct {
	*csv.Reader
	// lines holds the offset of each line, and breaksInCells counts the line ends inside cells so far.
	lines         []int
	breaksInCells int
}

func newScanner(text string, separator rune) *scanner {
	s := &scanner{Reader: csv.NewReader(strings.NewReader(text)), lines: []int{0}}
	s.Comma, s.FieldsPerRecord, s.TrimLeadingSpace = separator, -1, separator != '\t'
	for line := range strings.Lines(text) {
		s.lines = append(s.lines, s.lines[len(s.lines)-1]+len(line))
	}
	return s
}

func (s *scanner) next() (record, error) {
	for {
		texts, err := s.Read()
		if err != nil {
			return record{}, err
		}
		line, _ := s.FieldPos(0)
		rec := record{number: line - s.breaksInCells}
		for i, text := range texts {
			line, column := s.FieldPos(i)
			rec.fields = append(rec.fields, field{strings.TrimFunc(text, isBlank), s.lines[line-1] + column - 1})
			s.breaksInCells += strings.Count(text, "\n")
		}
		if slices.ContainsFunc(rec.fields, func(f field) bool { return f.text != "" }) {
			return rec, nil
		}
	}
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

func (s *scanner) grid(header record, places []int) (*grid, *Mistake) {
	for _, place := range places {
		for other, f := range header.fields {
			if other != place && f.text == header.fields[place].text {
				return nil, &Mistake{Start: f.offset, End: f.offset + 1, Text: fmt.Sprintf("row %d: two columns are named %q", header.number, f.text)}
			}
		}
	}
	g := &grid{separator: s.Comma, places: places, width: len(header.fields)}
	widths := map[int]int{}
	for len(g.records) <= MaxRows {
		rec, err := s.next()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			start := s.lines[bad.StartLine-1]
			return nil, &Mistake{Start: start, End: start + 1, Text: fmt.Sprintf(
				`row %d: %v; a cell that holds a " is put in quotes, with that one doubled`, bad.StartLine-s.breaksInCells, bad.Err)}
		} else if err != nil {
			return g, nil
		}
		g.records = append(g.records, rec)
		widths[len(rec.fields)]++
		if widths[len(rec.fields)] > widths[g.usualWidth] {
			g.usualWidth = len(rec.fields)
		}
	}
	return nil, &Mistake{Text: fmt.Sprintf("the table has over %d rows", MaxRows)}
}
