package play

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"

	"github.com/mattn/go-colorable"
	"golang.org/x/term"

	"example.com/tickless/internal/design/source"
	"example.com/tickless/tools/contentc/internal/live"
)

const prompt = "> "

// console is where lines come from, and where the answers go.
type console interface {
	io.Writer
	ReadLine() (string, error)
}

// Run plays a version that compiled until the input ends, and reloads it on
// each save. On a terminal it has line editing, history and completion.
func Run(ctx context.Context, folder *live.Folder, version live.Version, in *os.File, out io.Writer) error {
	var c console = &pipe{out, bufio.NewScanner(in)}
	screen := newTerminal(in, out)
	if screen != nil {
		c = screen
		// A Windows console obeys the line editor's escape sequences only once it is told to.
		defer colorable.EnableColorsStdout(nil)()
	}
	var turn sync.Mutex
	s := Start(folder, version, c)
	if screen != nil {
		screen.complete = func(line string) []string {
			turn.Lock()
			defer turn.Unlock()
			return s.Completions(line)
		}
	}
	stop, err := folder.Watch(ctx, func(_ live.Version, err error) {
		turn.Lock()
		defer turn.Unlock()
		if err != nil {
			s.say("%v", err)
			return
		}
		s.Adopt(folder.Latest()) // a command may have compiled a later one meanwhile
	})
	if err != nil {
		return err
	}
	defer stop()
	return readCommands(ctx, c, s, &turn)
}

func readCommands(ctx context.Context, c console, s *Session, turn *sync.Mutex) error {
	for {
		line, err := c.ReadLine()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read a command: %w", err)
		}
		// Ctrl-C ends a long wait, and not the play-through.
		interruptible, done := signal.NotifyContext(ctx, os.Interrupt)
		turn.Lock()
		err = s.Do(interruptible, line)
		turn.Unlock()
		done()
		if errors.Is(err, ErrQuit) {
			return nil
		}
	}
}

// pipe echoes each line, so that its output reads as a transcript.
type pipe struct {
	io.Writer
	lines *bufio.Scanner
}

func (p *pipe) ReadLine() (string, error) {
	if !p.lines.Scan() {
		if err := p.lines.Err(); err != nil {
			return "", err
		}
		return "", io.EOF
	}
	_, err := fmt.Fprintln(p, prompt+source.Printable(p.lines.Text()))
	return p.lines.Text(), err
}

// terminal is raw only while it reads, so that Ctrl-C is a signal while a command runs.
type terminal struct {
	*term.Terminal
	fd       int
	complete func(line string) []string
}

// newTerminal is nil unless both ends are a terminal.
func newTerminal(in *os.File, out io.Writer) *terminal {
	screen, isFile := out.(*os.File)
	if !isFile || !term.IsTerminal(int(in.Fd())) || !term.IsTerminal(int(screen.Fd())) {
		return nil
	}
	t := &terminal{fd: int(in.Fd()), Terminal: term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, prompt)}
	t.AutoCompleteCallback = t.onKey
	return t
}

func (t *terminal) ReadLine() (string, error) {
	cooked, err := term.MakeRaw(t.fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(t.fd, cooked) }()
	if width, height, err := term.GetSize(t.fd); err == nil && width > 0 {
		_ = t.SetSize(width, height)
	}
	return t.Terminal.ReadLine()
}

// onKey makes Tab extend the word before the cursor as far as all its completions agree, or list them.
func (t *terminal) onKey(line string, cursor int, key rune) (string, int, bool) {
	if key != '\t' {
		return "", 0, false
	}
	words := t.complete(line[:cursor])
	if len(words) == 0 {
		return line, cursor, true
	}
	shared := words[0] + " "
	for _, word := range words[1:] {
		for !strings.HasPrefix(word, shared) {
			shared = strings.ToValidUTF8(shared[:len(shared)-1], "")
		}
	}
	more := strings.TrimPrefix(shared, lastWord(line[:cursor]))
	if more == "" {
		_, _ = fmt.Fprintln(t, strings.Join(words[:min(len(words), 4*mostListed)], "  "))
	}
	return line[:cursor] + more + line[cursor:], cursor + len(more), true
}
