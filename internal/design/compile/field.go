package compile

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/assets"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/linking"
	"example.com/tickless/internal/rules/spelling"
)

// reader walks a tree and gathers findings. Where a value is wrong, it goes on
// with a harmless stand-in, and remembers not to believe what follows from it.
type reader struct {
	tree     *source.Tree
	files    fs.FS
	library  *assets.Library
	findings []source.Finding
	// doubts holds, by path, where more problems would only follow from one that is reported.
	doubts map[string]doubt
	// lostSection says that a whole section could not be read, so an unknown id may be one of its own.
	lostSection bool
	// lostIDs are declared under a field of the game that is no section.
	lostIDs map[string]bool
	// standIns holds where a value was wrong, and another has taken its place.
	standIns []registry.Path
}

type doubt uint8

const (
	itself doubt = iota + 1 // of the struct as a whole, but not of its fields
	wholly
)

func newReader(tree *source.Tree) *reader {
	return &reader{tree: tree, findings: slices.Clone(tree.Findings), doubts: map[string]doubt{}, lostIDs: map[string]bool{}}
}

// field is a place in the tree. Its Node is nil if the designer wrote nothing there.
type field struct {
	*source.Node
	reader *reader
	path   registry.Path
}

func (f field) given() bool { return f.Node != nil }

func (f field) child(node *source.Node) field { return field{node, f.reader, f.path.To(node.Key)} }

func (f field) get(key string) field {
	if node := f.Child(key); node != nil {
		return f.child(node)
	}
	return field{reader: f.reader}
}

func (f field) fail(format string, args ...any) {
	f.reader.add(registry.Problem{Path: f.path, Message: fmt.Sprintf(format, args...)}, false)
	f.distrust(wholly)
}

func (f field) distrust(d doubt) {
	key := f.path.String()
	f.reader.doubts[key] = max(f.reader.doubts[key], d)
	f.reader.standIns = append(f.reader.standIns, f.path)
}

// is reports whether the field is given and of one of the kinds. If it is of another, that is a mistake.
func (f field) is(wanted string, kinds ...source.Kind) bool {
	switch {
	case !f.given():
	case slices.Contains(kinds, f.Kind):
		return true
	case f.Kind == source.Broken:
		f.distrust(wholly)
	default:
		f.fail("expected %s, found %s", wanted, f.found())
	}
	return false
}

func (f field) found() string {
	switch f.Kind {
	case source.String:
		return fmt.Sprintf("the string %.40q", f.Text)
	case source.Number:
		return fmt.Sprintf("the number %.40s", f.Text)
	case source.Bool:
		return f.Text
	default:
		return f.Kind.String()
	}
}

func (f field) children(wanted string, kind source.Kind) []field {
	if !f.is(wanted, kind) {
		return nil
	}
	children := make([]field, len(f.Children))
	for i, node := range f.Children {
		children[i] = f.child(node)
	}
	return children
}

// items returns the items of a list.
func (f field) items() []field { return f.children("a list, in […]", source.List) }

// keyed returns the fields of a struct whose keys the designer chooses.
func (f field) keyed() []field { return f.children("a struct, in {…}", source.Struct) }

// object checks a struct against a definition of the schema, and leaves it only
// the fields that are allowed. A misspelt field is taken for the one that was meant.
func (f field) object(definition string) field {
	if !f.is("a struct, in {…}", source.Struct) {
		f.Node = nil
		return f
	}
	s := shapes()[definition]
	for _, node := range slices.Clone(f.Children) {
		if !slices.Contains(s.allowed, node.Key) {
			f.unknown(node, s, wayToWrite[definition+"."+node.Key])
		}
	}
	for _, name := range s.required {
		f.need(name)
	}
	return f
}

// need is get for a field that is required. In place of a missing one it puts a broken one.
func (f field) need(key string) field {
	if f.Child(key) == nil {
		f.reader.add(linking.Missing(f.path, key), false)
		f.Children = append(f.Children, &source.Node{Key: key, Label: f.Label, Value: f.Label})
	}
	return f.get(key)
}

// wayToWrite holds advice on fields that designers expect, and that the schema has in another form.
var wayToWrite = map[string]string{
	"#Upgrade.refund": "; an upgrade cannot be sold, but an action that `clears` it can give its price back",
	"#Foe.loot":       `; a foe's loot is its "gain", "rolls" and "outcomes"`,
	"#Foe.drops":      `; a foe's loot is its "gain", "rolls" and "outcomes"`,
	"#Item.cost":      "; to sell it in a shop, add an action with that cost which gains it",
	"#Item.price":     `; what it fetches is "sells", and a shop is an action that gains it`,
}

func (f field) unknown(node *source.Node, s shape, advice string) {
	f.reader.findings = append(f.reader.findings, source.Finding{
		At: node.Label, Subject: f.path.String(),
		Text: fmt.Sprintf("unknown field %q%s", node.Key, cmp.Or(advice, spelling.HintOrList(node.Key, s.allowed))),
	})
	meant, near := spelling.Nearest(node.Key, s.allowed)
	if !near || advice != "" || f.Child(meant) != nil || isAnyField(node.Key) {
		f.distrust(itself)
		f.Children = slices.DeleteFunc(f.Children, func(child *source.Node) bool { return child == node })
		if len(f.path) == 0 {
			for _, entry := range node.Children {
				f.reader.lostIDs[entry.Key] = true
			}
		}
		return
	}
	node.Key = meant
	if len(f.path) > 0 {
		// The guess may be wrong, and then so would be all that is said of its content.
		f.child(node).distrust(wholly)
	}
}
