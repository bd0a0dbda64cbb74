package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRecord bounds the memory that one record can take.
const maxRecord = 4 << 20

var errTooLong = errors.New("it is over 4 MiB; the file must be a list of players, or one player after another")

// place is where a record is.
type place struct{ record, line int64 }

// rawRecord is good until the next one is read.
type rawRecord struct {
	place
	value jsontext.Value
}

// records yields the items of an array, or else the values that follow one
// another. A mistake in the syntax is a Problem, and the last thing yielded.
func records(source io.Reader) iter.Seq2[rawRecord, error] {
	return func(yield func(rawRecord, error) bool) {
		in := &meter{source: transform.NewReader(source, unicode.BOMOverride(transform.Nop))}
		decoder := jsontext.NewDecoder(in)
		var err error
		listed := decoder.PeekKind() == '['
		if listed {
			_, err = decoder.ReadToken()
		}
		r := rawRecord{}
		for err == nil {
			r.record++
			in.limit = decoder.InputOffset() + maxRecord
			if listed && decoder.PeekKind() == ']' {
				err = endOfList(decoder)
			} else {
				r.value, err = decoder.ReadValue()
				if err == nil {
					r.line = in.line(decoder) - int64(bytes.Count(r.value, newline))
					if !yield(r, nil) {
						return
					}
				}
			}
		}
		if errors.Is(err, io.EOF) {
			return
		} else if in.failure != nil {
			yield(r, in.failure)
			return
		}
		r.line = in.line(decoder)
		text := err.Error()
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			unread := decoder.UnreadBuffer()
			r.line += int64(bytes.Count(unread[:max(0, min(syntax.ByteOffset-decoder.InputOffset(), int64(len(unread))))], newline))
			text = fmt.Sprintf("this is not JSON in UTF-8: %v", syntax.Err)
		}
		if errors.Is(err, errTooLong) {
			text = errTooLong.Error()
		}
		yield(r, Problem{Record: r.record, Line: r.line, Text: text})
	}
}

func endOfList(decoder *jsontext.Decoder) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	return errors.New("the file goes on after the end of the list")
}

var newline = []byte("\n")

// meter counts the lines that pass, and stops at a limit.
type meter struct {
	source             io.Reader
	read, limit, lines int64
	failure            error
}

func (m *meter) Read(into []byte) (int, error) {
	if m.read > max(m.limit, maxRecord) {
		return 0, errTooLong
	}
	n, err := m.source.Read(into)
	m.read, m.lines = m.read+int64(n), m.lines+int64(bytes.Count(into[:n], newline))
	if !errors.Is(err, io.EOF) {
		m.failure = err
	}
	return n, err
}

// line is the one that the decoder has reached.
func (m *meter) line(decoder *jsontext.Decoder) int64 {
	return 1 + m.lines - int64(bytes.Count(decoder.UnreadBuffer(), newline))
}
