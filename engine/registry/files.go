package registry

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// The limits on a game's pictures, sounds and fonts. A registry holds them all.
const (
	MaxFileSize  = 8 << 20
	MaxFilesSize = 32 << 20
	// MaxFiles leaves room for the page, since game portals take 1,000 files.
	MaxFiles = 900
)

// FilesFolder is where a page finds a game's files, relative to the server or to an exported page.
const FilesFolder = "v1/files/"

// Medium is what a file is good for.
type Medium string

// The media. PageWords is the page's own words in one language.
const (
	Picture    Medium = "picture"
	Sound      Medium = "sound"
	Font       Medium = "font"
	StyleSheet Medium = "style sheet"
	PageWords  Medium = "translation"
)

// FileFormat is a kind of file that a game may have.
type FileFormat struct {
	Extension, MediaType string
	Medium               Medium
}

var fileFormats = []FileFormat{
	{".svg", "image/svg+xml", Picture}, {".png", "image/png", Picture}, {".jpg", "image/jpeg", Picture},
	{".jpeg", "image/jpeg", Picture}, {".gif", "image/gif", Picture}, {".webp", "image/webp", Picture},
	{".mp3", "audio/mpeg", Sound}, {".ogg", "audio/ogg", Sound}, {".wav", "audio/wav", Sound}, {".m4a", "audio/mp4", Sound},
	{".woff2", "font/woff2", Font}, {".woff", "font/woff", Font}, {".ttf", "font/ttf", Font}, {".otf", "font/otf", Font},
	{".css", "text/css; charset=utf-8", StyleSheet}, {".json", "application/json", PageWords},
}

// FileFormats lists them all.
func FileFormats() []FileFormat { return slices.Clone(fileFormats) }

// FormatOf goes by the end of a file's name. It gives the zero format for one that no game may have.
func FormatOf(name string) FileFormat {
	for _, f := range fileFormats {
		if strings.HasSuffix(strings.ToLower(name), f.Extension) {
			return f
		}
	}
	return FileFormat{}
}

// File is one of a game's pictures, sounds, fonts, style sheets or translations of the page.
type File struct {
	// Name is a hash of Data, and an extension. So it can be cached for ever, and nobody can guess that of a secret picture.
	Name string `json:"name"`
	// Data is empty in an exported game, whose files lie beside its registry.
	Data []byte `json:"data"`
}

// NewFile names data of a format.
func NewFile(data []byte, format FileFormat) File {
	return File{fmt.Sprintf("%.16x%s", sha256.Sum256(data), format.Extension), data}
}

// Path is the file's relative URL.
func (f File) Path() string { return FilesFolder + f.Name }

// Files lists all that a page may ask for, ordered by name.
func (g *Game) Files() []File {
	if g.Look == nil {
		return nil
	}
	return g.Look.Files
}

// File finds one of a linked game's files by its name.
func (g *Game) File(name string) (File, bool) {
	at, found := slices.BinarySearchFunc(g.Files(), name, func(f File, name string) int { return strings.Compare(f.Name, name) })
	if !found {
		return File{}, false
	}
	return g.Look.Files[at], true
}

func (l *linker) linkFiles() {
	files, size := l.Look.Files, 0
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	for _, f := range files {
		size += len(f.Data)
		if format := FormatOf(f.Name); format.Medium == "" || len(f.Data) > 0 && NewFile(f.Data, format).Name != f.Name {
			l.Report(lookPath, "the file %.60q is not named after its content", f.Name)
		}
	}
	if len(files) > MaxFiles || size > MaxFilesSize {
		l.Report(lookPath, "the game has %d files of %d bytes, and the limits are %d and %d", len(files), size, MaxFiles, MaxFilesSize)
	}
}

// checkFile checks the name of a file, if there is one.
func (l *linker) checkFile(path Path, name string, wanted Medium) {
	if _, found := l.File(name); name != "" && (!found || FormatOf(name).Medium != wanted) {
		l.Report(path, "the game has no %s named %.60q", wanted, name)
	}
}
