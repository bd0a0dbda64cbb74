// Package compile turns a game's CUE into a linked registry and its tests, and
// reports every mistake once, at the place where the designer made it.
package compile

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"testing/fstest"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/lint"
	"example.com/tickless/internal/design/offline"
	"example.com/tickless/internal/design/source"
)

// Result is a compiled game.
type Result struct {
	// Game is linked. It is nil, as are the Tests and Pacing, if any message is an error.
	Game     *registry.Game
	Tests    []Test
	Pacing   []Pace
	Messages []source.Message

	tree   *source.Tree
	folder string
	files  fs.FS
}

// Folder compiles the game in a folder. It sets no limit on time or memory:
// for content that may run away, give Tree what a source.Watchdog loads.
func Folder(folder string) *Result { return Files(os.DirFS(folder), folder) }

// Text compiles a game of one file, which messages call game.cue.
func Text(cue string) *Result { return Files(fstest.MapFS{"game.cue": {Data: []byte(cue)}}, "") }

// Files compiles the game at the root of files, which messages call folder.
func Files(files fs.FS, folder string) *Result {
	return treeIn(files, source.Load(files, Sections()), folder)
}

// Prepare does ahead what Tree would otherwise do on its first call. It can run while a game is being loaded.
func Prepare() {
	shapes()
	sample := registry.Game{ID: "a", Name: "a", Tick: 1, OfflineCredit: &registry.Formula{Text: "0"}}
	sample.Link() // the first one has the registry's encoder built
}

// Sections lists the fields of a game whose order matters, as loading needs them.
func Sections() []string {
	sections := []string{"tests", "pacing", "leaderboards", "tables", "slots"}
	for _, section := range topSections() {
		sections = append(sections, section.Name())
	}
	return sections
}

// Tree compiles a game that has been loaded from folder. It takes the tree over.
func Tree(tree *source.Tree, folder string) *Result { return treeIn(os.DirFS(folder), tree, folder) }

// treeIn takes pictures, sounds and translations from files.
func treeIn(files fs.FS, tree *source.Tree, folder string) *Result {
	result := &Result{tree: tree, folder: folder, files: files}
	r := newReader(tree)
	r.files = files
	if tree.Root != nil {
		r.read(result)
	}
	result.Messages = tree.Messages(folder, r.findings)
	return result
}

func (r *reader) read(result *Result) {
	root := field{Node: r.tree.Root, reader: r}.object("#Game")
	game := readGame(root)
	problems := r.linkTranslated(game)
	r.addProblems(problems)
	if sound := offline.SoundPart(game, problems, r.standIns); sound != nil {
		r.checkOffline(sound)
	}
	scope := game.Scope()
	tests := readTests(root.get("tests"), scope)
	pacing := readPacing(root.get("pacing"), scope)
	r.addProblems(scope.Problems())
	switch {
	case r.failed():
	case len(problems) > 0:
		panic("compile: a problem was left out, though no mistake was reported: " + problems[0].Error())
	default:
		result.Game, result.Tests, result.Pacing = game, tests, pacing
	}
}

func (r *reader) checkOffline(game *registry.Game) {
	errs, warnings := offline.Check(game)
	r.addProblems(errs)
	for _, warning := range warnings {
		r.add(warning, true)
	}
}

func (r *reader) failed() bool {
	return slices.ContainsFunc(r.findings, func(f source.Finding) bool { return !f.Warning })
}

// Err joins the messages that are errors. It is nil if the game compiled.
func (r *Result) Err() error {
	var all []error
	for _, message := range r.Messages {
		if !message.Warning {
			all = append(all, errors.New(message.String()))
		}
	}
	return errors.Join(all...)
}

// Position returns where a path is written or, if it is not, the nearest thing around it that is.
func (r *Result) Position(path registry.Path) source.Position {
	node, _ := find(r.tree.Root, registry.AsWritten(path))
	return r.tree.Position(r.folder, node.Label)
}

// Faulty returns the path of the formula in which a fault arose, or nil if it is not one of the game's.
func (r *Result) Faulty(fault core.Fault) registry.Path {
	for path := range r.Game.Formulas() {
		if path.String() == fault.Path {
			return path
		}
	}
	return nil
}

// Message places a problem in the designer's files, for tools that find problems of their own.
func (r *Result) Message(problem registry.Problem) source.Message {
	return r.tree.Messages(r.folder, []source.Finding{place(r.tree, problem)})[0]
}

// Advice warns of what is out of reach, unused, or mints resources. A game that did not compile gets none.
func (r *Result) Advice() []source.Message {
	if r.Game == nil {
		return nil
	}
	var findings []source.Finding
	for _, problem := range lint.Warnings(r.Game, r.testFormulas()) {
		finding := place(r.tree, problem)
		finding.Warning = true
		findings = append(findings, finding)
	}
	return r.tree.Messages(r.folder, findings)
}

func (r *Result) testFormulas() []*registry.Formula {
	var all []*registry.Formula
	for _, test := range r.Tests {
		for _, step := range test.Steps {
			if step.Table != nil || step.InGuild {
				continue // Its formulas read nothing of the game.
			}
			for _, expectation := range step.Expect {
				all = append(all, &expectation.Actual.Formula, &expectation.Wanted.Formula)
			}
		}
	}
	for _, pace := range r.Pacing {
		if pace.Reach != nil {
			all = append(all, &pace.Reach.Formula)
		}
	}
	return all
}

// Package is the name of the CUE package that the game's files are in.
func (r *Result) Package() string { return r.tree.Package }

// Declarations returns where each of the game's entries is declared. Those of one comprehension share a place.
func (r *Result) Declarations() []source.Span {
	// Looking each up in its section would take time with the square of their number.
	declared := map[[2]string]source.Span{}
	for _, section := range r.tree.Root.Children {
		for _, entry := range section.Children {
			declared[[2]string{section.Key, entry.Key}] = entry.Label
		}
	}
	all := make([]source.Span, len(r.Game.Entries))
	for i := range all {
		path := r.Game.Entries[i].Path()
		label, found := declared[[2]string(path)]
		if !found || len(path) > 2 {
			node, _ := find(r.tree.Root, path)
			label = node.Label
		}
		all[i] = label
	}
	return all
}
