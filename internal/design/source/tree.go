// Package source evaluates a game's CUE files into a plain tree that knows where
// each of its values was written. It guards against the ways in which CUE would
// skip a file or misread a number, and knows nothing of the game's rules.
package source

import "slices"

// Kind is the type of a Node.
type Kind uint8

// The kinds. A Broken node has an error of its own already.
const (
	Broken Kind = iota
	Null
	Bool
	Number
	String
	Bytes
	List
	Struct
)

var kindNames = [...]string{"an error", "null", "true or false", "a number", "a string", "bytes", "a list", "a struct"}

func (k Kind) String() string { return kindNames[k] }

// Span is a stretch of a file, in bytes of its UTF-8 text.
type Span struct {
	File       string
	Start, End int
}

// Node is an evaluated value.
type Node struct {
	// Key is its field's name, or its place in a list.
	Key  string
	Kind Kind
	// Text is a string's content, or the JSON of another scalar.
	Text string
	// Children of the sections named to Load are in declaration order.
	Children []*Node
	// Label is where the field's name is written, and Value where its value is.
	Label, Value Span
}

// Child returns the field or item with that key. It is nil if there is none, or if n is.
func (n *Node) Child(key string) *Node {
	if n == nil {
		return nil
	}
	if i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Key == key }); i >= 0 {
		return n.Children[i]
	}
	return nil
}

// Tree is an evaluated game, and what was found wrong on the way.
type Tree struct {
	// Root is nil if the game could not be evaluated at all.
	Root *Node
	// Files holds the text of each file that was read, by its name in the game's folder.
	Files    map[string]string
	Findings []Finding
	// Package is the name of the files' CUE package.
	Package string
}

// Finding is an error or a warning about a stretch of a file.
type Finding struct {
	At      Span
	Warning bool
	// Subject is the path of what it is about, if there is one.
	Subject string
	Text    string
	// Unknown is a name that means nothing. It may have been pasted in from a data file.
	Unknown string
}
