package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// The limits on a game's files.
const (
	// MaxBytes is for all of them together, embedded data included.
	MaxBytes = 16 << 20
	MaxFiles = 2000
	// maxListed bounds the search of subfolders for files that would be skipped.
	maxListed = 100_000
)

// list returns the game's files by name, and warns of each CUE file that is not one of them.
func (l *loader) list() []string {
	var names []string
	listed := 0
	_ = fs.WalkDir(l.folder, ".", func(name string, entry fs.DirEntry, err error) error {
		listed++
		switch {
		case listed > maxListed:
			l.fail(Span{}, "the folder holds over %d files; give the game a folder of its own", maxListed)
			return fs.SkipAll
		case err != nil:
			l.Findings = append(l.Findings, Finding{At: Span{File: name}, Warning: name != ".", Text: err.Error()})
		case entry.IsDir() && name != "." && IsForeign(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !strings.EqualFold(path.Ext(name), ".cue"):
		case whySkipped(name) != "":
			l.skip(Span{File: name}, whySkipped(name))
		default:
			names = append(names, name)
		}
		return nil
	})
	if len(names) > MaxFiles {
		l.fail(Span{File: names[MaxFiles]}, "the game has %d files and the limit is %d", len(names), MaxFiles)
		return nil
	}
	return names
}

// IsForeign reports whether a subfolder of that name belongs to some tool, and not to the game.
func IsForeign(name string) bool {
	return name == "cue.mod" || name == "node_modules" || strings.HasPrefix(name, ".")
}

func whySkipped(name string) string {
	switch {
	case strings.Contains(name, "/"):
		return "it is in a subfolder; move it up to include it"
	case name[0] == '_' || name[0] == '.':
		return fmt.Sprintf("its name starts with %q; rename it to include it", name[:1])
	case strings.HasSuffix(name, "_tool.cue"):
		return "a name that ends in _tool.cue marks a script for the cue command; rename it to include it"
	default:
		return ""
	}
}

func (l *loader) skip(at Span, why string) {
	l.Findings = append(l.Findings, Finding{At: at, Warning: true, Text: "this file is not part of the game: " + why})
}

// Locate turns a file's name as a designer wrote it into the folder's own. An accent
// can be stored with its letter or after it, and files from a Mac often have it after.
func Locate(folder fs.FS, written string) string {
	name := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	if _, err := fs.Stat(folder, name); err == nil || !fs.ValidPath(name) || name == "." {
		return name
	}
	parent := Locate(folder, path.Dir(name))
	neighbours, _ := fs.ReadDir(folder, parent) // Whoever opens the file reports that it is missing.
	for _, neighbour := range neighbours {
		if norm.NFC.String(neighbour.Name()) == norm.NFC.String(path.Base(name)) {
			return path.Join(parent, neighbour.Name())
		}
	}
	return path.Join(parent, path.Base(name))
}

// ReadText reads one more file of the game as the others were read, and keeps it for messages to quote. A finding says why it could not.
func (t *Tree) ReadText(folder fs.FS, name string) (string, []Finding) {
	l := newLoader(folder)
	l.Files = t.Files
	text, _ := l.read(name)
	return text, l.Findings
}

// read returns a file as UTF-8 with plain line ends, or reports why it cannot.
func (l *loader) read(name string) (string, bool) {
	if text, ok := l.Files[name]; ok {
		return text, true
	}
	data, err := l.readBytes(name)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		l.fail(Span{File: name}, "%v", err)
		return "", false
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	l.Files[name] = text
	if at := firstNonText(text); at >= 0 {
		l.fail(Span{name, at, at + 1}, "this is not UTF-8 text; save the file with the encoding UTF-8, which a spreadsheet calls \"CSV UTF-8\"")
		return "", false
	}
	return text, true
}

func (l *loader) readBytes(name string) ([]byte, error) {
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(l.folder, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("this is not an ordinary file")
	}
	file, err := l.folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(MaxBytes-l.bytesRead)+1))
	if l.bytesRead+len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is too large: the limit is %d MiB for all of a game's files together", MaxBytes>>20)
	}
	l.bytesRead += len(data)
	return data, err
}

func firstNonText(text string) int {
	for at, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			return at
		}
	}
	return -1
}

// embeddable is the game's folder as @embed sees it: data files get the same care as CUE files.
type embeddable struct{ *loader }

type embeddedFile struct {
	fs.File
	text io.Reader
}

func (f embeddedFile) Read(p []byte) (int, error) { return f.text.Read(p) }

func (e embeddable) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(e.folder, name); err != nil || info.IsDir() {
		return e.folder.Open(name)
	}
	text, ok := e.readDocument(name)
	if !ok {
		e.badData = true
		return nil, fs.ErrInvalid
	}
	file, err := e.folder.Open(name)
	return embeddedFile{file, strings.NewReader(text)}, err
}
