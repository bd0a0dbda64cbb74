package po

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Error is a mistake in a file, on the line between two byte offsets.
type Error struct {
	Start, End int
	Message    string
}

func (e *Error) Error() string { return e.Message }

// Parse reads a file with plain line ends. Its error is an *Error.
func Parse(text string) ([]Message, error) {
	p := parser{seen: map[Key]bool{}}
	for line := range strings.Lines(text) {
		p.end = p.start + len(strings.TrimRight(line, "\n"))
		if err := p.read(strings.TrimSpace(line)); err != nil {
			return nil, p.locate(err)
		}
		p.start += len(line)
	}
	p.endString()
	if p.stage != stageComments && p.stage != stageText {
		return nil, &Error{p.keywordStart, p.keywordEnd, "the file ends before this message's msgstr"}
	}
	if err := p.endMessage(); err != nil {
		return nil, err
	}
	return p.messages, nil
}

// stage is the part of a message that was read last.
type stage uint8

const (
	stageComments stage = iota
	stageContext
	stageID
	stageText
)

type parser struct {
	messages []Message
	seen     map[Key]bool
	message  Message
	stage    stage
	// pieces are those of the string being read, which goes to into.
	pieces []string
	into   *string
	// start and end are those of the present line, and keywordStart and keywordEnd those of the last with a keyword.
	start, end, keywordStart, keywordEnd int
}

func (p *parser) locate(err error) error {
	if _, located := errors.AsType[*Error](err); located {
		return err
	}
	return &Error{p.start, p.end, err.Error()}
}

func (p *parser) read(line string) error {
	line, obsolete := strings.CutPrefix(line, "#~")
	if obsolete && strings.HasPrefix(line, "|") {
		line = "#" + line
	}
	line = strings.TrimSpace(line)
	switch {
	case line == "":
		return nil
	case line[0] == '"':
		return p.readString(line)
	case line[0] == '#':
		return p.readComment(line[1:])
	default:
		return p.readKeyword(line, obsolete)
	}
}

func (p *parser) readKeyword(line string, obsolete bool) error {
	keyword := line[:strings.IndexAny(line+" ", " \t\"")]
	p.endString()
	if keyword == "msgctxt" || keyword == "msgid" {
		if err := p.endMessage(); err != nil {
			return err
		}
	}
	switch m := &p.message; {
	case keyword == "msgctxt" && p.stage == stageComments:
		p.stage, p.into = stageContext, &m.Context
	case keyword == "msgid" && p.stage < stageID:
		p.stage, p.into, m.Obsolete = stageID, &m.ID, obsolete
	case keyword == "msgstr" && p.stage == stageID:
		p.stage, p.into, m.Start, m.End = stageText, &m.Text, p.start, p.end
	case keyword == "msgid_plural" || strings.HasPrefix(keyword, "msgstr["):
		return errors.New(`plurals are written within one msgstr, as in "{gold} [coin|coins]"`)
	default:
		return fmt.Errorf("expected %s, found %.40q", [...]string{"msgid", "msgid", "msgstr", "msgid"}[p.stage], keyword)
	}
	p.keywordStart, p.keywordEnd = p.start, p.end
	return p.readString(line[len(keyword):])
}

func (p *parser) readComment(line string) error {
	if p.stage == stageContext || p.stage == stageID {
		return errors.New("the message above has no msgstr")
	}
	mark, rest := line[:min(1, len(line))], strings.TrimSpace(line[min(1, len(line)):])
	if mark == "|" && p.into == &p.message.Previous && strings.HasPrefix(rest, `"`) {
		return p.readString(rest)
	}
	p.endString()
	if err := p.endMessage(); err != nil {
		return err
	}
	switch m := &p.message; mark {
	case ".":
		m.Notes = append(m.Notes, rest)
	case ":":
		m.References = append(m.References, strings.Fields(rest)...)
	case ",":
		m.Flags = append(m.Flags, strings.Fields(strings.ReplaceAll(rest, ",", " "))...)
	case "|":
		if previous, isID := strings.CutPrefix(rest, "msgid "); isID {
			p.into = &m.Previous
			return p.readString(previous)
		}
	default:
		m.Comments = append(m.Comments, strings.TrimSpace(line))
	}
	return nil
}

// readString reads the strings on the rest of a line.
func (p *parser) readString(rest string) error {
	rest = strings.TrimSpace(rest)
	if p.into == nil || !strings.HasPrefix(rest, `"`) {
		return errors.New(`expected msgid or msgstr, and then a text in plain "quotes"`)
	}
	var piece []byte
	for rest = rest[1:]; !strings.HasPrefix(rest, `"`); {
		letter, wide, tail, err := strconv.UnquoteChar(rest, '"')
		switch {
		case rest == "":
			return errors.New(`the text has no closing quote; each line of it needs its own "quotes"`)
		case err != nil:
			return fmt.Errorf(`%.2s means nothing; for a backslash of its own, write \\`, rest)
		case wide:
			piece = utf8.AppendRune(piece, letter)
		default:
			piece = append(piece, byte(letter))
		}
		rest = tail
	}
	if !utf8.Valid(piece) {
		return errors.New("the text's escapes are not UTF-8; write the letters themselves")
	}
	p.pieces = append(p.pieces, string(piece))
	rest = strings.TrimSpace(rest[1:])
	if rest != "" && rest[0] != '#' {
		return errors.New(`there is more after the closing quote; for a quote within the text, write \"`)
	}
	return nil
}

func (p *parser) endString() {
	if p.into != nil {
		*p.into = strings.Join(p.pieces, "")
	}
	p.into, p.pieces = nil, nil
}

// endMessage keeps the message in hand, if it is whole.
func (p *parser) endMessage() error {
	if p.stage != stageText {
		return nil
	}
	m := p.message
	if !m.Obsolete && p.seen[m.Key()] {
		return &Error{m.Start, m.End, fmt.Sprintf("%.60q is translated twice; remove one", m.ID)}
	}
	p.seen[m.Key()] = p.seen[m.Key()] || !m.Obsolete
	p.messages, p.message, p.stage = append(p.messages, m), Message{}, stageComments
	return nil
}
