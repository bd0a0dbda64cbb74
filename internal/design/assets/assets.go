// Package assets reads the pictures, sounds, fonts and style sheet that a game names,
// and refuses any that is missing, too large, not what its name says, or able to run a script.
package assets

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/spelling"
)

// Library gathers the files of one game, each once.
type Library struct {
	Files []registry.File
	// Findings are the mistakes within a style sheet.
	Findings []source.Finding

	folder fs.FS
	tree   *source.Tree
	// names holds the name in the registry of each file that has been read.
	names map[string]string
	size  int
}

// New returns a library on a game's folder.
func New(folder fs.FS, tree *source.Tree) *Library {
	return &Library{folder: folder, tree: tree, names: map[string]string{}}
}

// Read takes in a file of one of the wanted media, and returns its name in the registry. Its error is for a designer.
func (l *Library) Read(written string, wanted ...registry.Medium) (string, error) {
	name := source.Locate(l.folder, written)
	format := registry.FormatOf(name)
	switch {
	case !fs.ValidPath(name) || strings.Contains(name, ":"):
		return "", fmt.Errorf("%q is not in the game's folder; copy the file there, and name it as in \"art/ore.png\"", written)
	case !slices.Contains(wanted, format.Medium):
		return "", fmt.Errorf("%q is not a %s, whose name ends in %s", written, wanted[0], spelling.Or(extensions(wanted[0])))
	case l.names[name] != "":
		return l.names[name], nil
	}
	data, err := l.content(name, format)
	if err != nil {
		return "", err
	}
	l.names[name], err = l.Add(data, format)
	if err != nil {
		return "", fmt.Errorf("with %q, %w", name, err)
	}
	return l.names[name], nil
}

// Add takes in data as it is.
func (l *Library) Add(data []byte, format registry.FileFormat) (string, error) {
	file := registry.NewFile(data, format)
	switch {
	case slices.ContainsFunc(l.Files, func(f registry.File) bool { return f.Name == file.Name }):
	case len(l.Files) == registry.MaxFiles:
		return "", fmt.Errorf("the game has more than the limit of %d files", registry.MaxFiles)
	case l.size+len(data) > registry.MaxFilesSize:
		return "", fmt.Errorf("the game's files are too large: the limit is %s for all together", humanize.IBytes(registry.MaxFilesSize))
	default:
		l.Files, l.size = append(l.Files, file), l.size+len(data)
	}
	return file.Name, nil
}

func (l *Library) content(name string, format registry.FileFormat) ([]byte, error) {
	switch info, err := fs.Stat(l.folder, name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %q in the game's folder%s", name, l.hint(name))
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not an ordinary file", name)
	case info.Size() > registry.MaxFileSize:
		return nil, fmt.Errorf("%q is too large: it has %s bytes, and the limit for one file is %s",
			name, humanize.Comma(info.Size()), humanize.IBytes(registry.MaxFileSize))
	}
	switch format.Extension {
	case ".css":
		return l.styleSheet(name), nil
	case ".svg":
		return l.drawing(name)
	}
	data, err := fs.ReadFile(l.folder, name)
	if err == nil && !looksLike(data, format.Medium) {
		return nil, fmt.Errorf("%q is not a %s, whatever its name says; save it again as %s", name, format.Medium, strings.ToUpper(format.Extension[1:]))
	}
	return data, err
}

// hint suggests a file in the same folder.
func (l *Library) hint(name string) string {
	neighbours, _ := fs.ReadDir(l.folder, path.Dir(name)) // Without the folder, there is no hint.
	var names []string
	for _, neighbour := range neighbours {
		names = append(names, path.Join(path.Dir(name), neighbour.Name()))
	}
	return spelling.Hint(name, names)
}

func extensions(medium registry.Medium) (all []string) {
	for _, format := range registry.FileFormats() {
		if format.Medium == medium {
			all = append(all, format.Extension)
		}
	}
	return all
}

// signatures are how files begin, where ? is any byte. Browsers go by these, so a PNG that is named .jpg is fine.
var signatures = map[registry.Medium][]string{
	registry.Picture: {"\x89PNG", "\xff\xd8\xff", "GIF8", "RIFF????WEBP"},
	registry.Sound:   {"ID3", "\xff\xfb", "\xff\xfa", "\xff\xf3", "\xff\xf2", "\xff\xe3", "\xff\xe2", "OggS", "RIFF????WAVE", "????ftyp"},
	registry.Font:    {"wOF2", "wOFF", "\x00\x01\x00\x00", "true", "OTTO"},
}

func looksLike(data []byte, medium registry.Medium) bool {
	return slices.ContainsFunc(signatures[medium], func(signature string) bool {
		start := data[:min(len(data), len(signature))]
		return slices.EqualFunc(start, []byte(signature), func(a, b byte) bool { return a == b || b == '?' })
	})
}
