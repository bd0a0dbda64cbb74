package compile

import (
	"slices"

	"example.com/tickless/internal/rules/spelling"
)

// variants describes a struct that has exactly one of several fields, which says what else it may have.
type variants struct {
	what, definition string
	// options are the other fields that go with each, and shared those that go with all.
	options map[string][]string
	shared  []string
}

// read returns which of the fields is written, or nothing if that is a mistake.
func (v variants) read(f field) string {
	var known, written []string
	for _, name := range shapes()[v.definition].allowed {
		if _, isVariant := v.options[name]; isVariant {
			known = append(known, name)
			if f.get(name).given() {
				written = append(written, name)
			}
		}
	}
	if len(written) != 1 {
		f.fail("%s needs exactly one of %s", v.what, spelling.Or(known))
		return ""
	}
	for _, other := range f.keyed() {
		if !slices.Contains(slices.Concat(written, v.shared, v.options[written[0]]), other.Key) {
			other.fail("%q does not go with %q", other.Key, written[0])
		}
	}
	return written[0]
}
