package compile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
)

// find follows a path as far as the designer wrote it, and returns that part of it.
func find(node *source.Node, path registry.Path) (*source.Node, registry.Path) {
	if node == nil {
		return &source.Node{}, nil
	}
	for i, key := range path {
		child := node.Child(key)
		if child == nil {
			return node, path[:i]
		}
		node = child
	}
	return node, path
}

// place finds the text that a problem is about.
func place(tree *source.Tree, problem registry.Problem) source.Finding {
	problem.Path = registry.AsWritten(problem.Path)
	node, path := find(tree.Root, problem.Path)
	if other, otherPath := find(tree.Root, problem.Other); problem.Other != nil && compareSpans(other.Label, node.Label) > 0 {
		node, path = other, otherPath
	}
	if node.Kind == source.Struct && len(path) < len(problem.Path) && problem.Other == nil && !isInKey(problem) {
		path = problem.Path // a default is at fault
	}
	// A registry does not tell a bare formula from a struct that holds nothing else.
	if inner := cmp.Or(node.Child("formula"), node.Child("base")); inner != nil && problem.End > 0 {
		node, path = inner, path.To(inner.Key)
	}
	finding := source.Finding{At: node.Label, Subject: path.String(), Text: problem.Message, Unknown: problem.Undeclared}
	switch {
	case problem.End > problem.Start && problem.End <= len(node.Text) && node.Kind == source.String && !isInKey(problem):
		finding.At = within(tree, node.Value, node.Text, problem.Start, problem.End)
	case problem.End > problem.Start && problem.End <= len(node.Key) && isInKey(problem):
		finding.At = within(tree, node.Label, node.Key, problem.Start, problem.End)
	case node.Kind != source.Struct && node.Kind != source.List && !isInKey(problem) && !strings.Contains(problem.Message, strconv.Quote(node.Key)):
		finding.At = node.Value
	}
	return finding
}

// isInKey reports whether a problem is about the formula that is a field's name, as in `expect`.
func isInKey(problem registry.Problem) bool { return slices.Contains(problem.Path, keyItself) }

// keyItself ends a path that means a field's name rather than its value.
const keyItself = "\x00key"

func compareSpans(a, b source.Span) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start))
}

// within narrows the source of a string to a part of its text, if that part is written there as it is.
func within(tree *source.Tree, whole source.Span, text string, start, end int) source.Span {
	file := tree.Files[whole.File]
	written := file[min(whole.Start, len(file)):min(whole.End, len(file))]
	offset := 1 + start
	if !strings.HasPrefix(written, `"`+text[:end]) {
		offset = strings.Index(written, text[start:end])
	}
	if offset < 0 {
		return whole
	}
	return source.Span{File: whole.File, Start: whole.Start + offset, End: whole.Start + offset + end - start}
}

// addProblems reports each problem, unless it only follows from a mistake that is reported already.
func (r *reader) addProblems(problems []registry.Problem) {
	for _, problem := range problems {
		if problem.Undeclared == "" || !r.lostSection && !r.lostIDs[problem.Undeclared] {
			r.add(problem, false)
		}
	}
}

// mostCopies is how far back a finding is looked for before it is added.
const mostCopies = 16

func (r *reader) add(problem registry.Problem, warning bool) {
	problem.Path = registry.AsWritten(problem.Path)
	for end := range len(problem.Path) + 1 {
		doubt := r.doubts[problem.Path[:end].String()]
		if problem.Other == nil && (doubt == wholly || doubt == itself && end == len(problem.Path)) {
			return
		}
	}
	finding := place(r.tree, problem)
	finding.Warning = warning
	// One thing that the designer wrote can stand for several in the registry.
	if recent := r.findings[max(len(r.findings)-mostCopies, 0):]; !slices.ContainsFunc(recent, func(f source.Finding) bool {
		return f.At == finding.At && f.Text == finding.Text && f.Subject == finding.Subject
	}) {
		r.findings = append(r.findings, finding)
	}
}
