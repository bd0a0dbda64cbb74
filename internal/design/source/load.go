package source

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"example.com/tickless/content/schema"
)

// Load evaluates the game in a folder, in this process and for as long as that
// takes. The fields of the top-level structs named by sections keep their declaration order.
func Load(folder fs.FS, sections []string) *Tree {
	l := newLoader(folder)
	l.sections = sections
	if files, ok := l.parseAll(); ok {
		l.evaluate(files)
	}
	return l.Tree
}

type loader struct {
	*Tree
	folder    fs.FS
	sections  []string
	bytesRead int
	context   *cue.Context
	packageID string
	// badData says that an embedded file was refused.
	badData bool
	// valid says that CUE has evaluated the whole game, and found no error.
	valid bool
	// rounded holds the calls of math.Floor and math.Ceil that have a guard.
	rounded map[token.Pos]bool
	// replacedCalls holds the calls that replaceRemainders has replaced.
	replacedCalls map[token.Pos]bool
	// reported holds the places of CUE's errors, and involved all that they mention.
	reported, involved map[token.Pos]bool
	sites              []site
}

func newLoader(folder fs.FS) *loader {
	return &loader{
		Tree: &Tree{Files: map[string]string{}}, folder: folder,
		rounded: map[token.Pos]bool{}, replacedCalls: map[token.Pos]bool{}, reported: map[token.Pos]bool{}, involved: map[token.Pos]bool{},
	}
}

func (l *loader) fail(at Span, format string, args ...any) {
	l.Findings = append(l.Findings, Finding{At: at, Text: fmt.Sprintf(format, args...)})
}

func (l *loader) failed() bool {
	return slices.ContainsFunc(l.Findings, func(f Finding) bool { return !f.Warning })
}

func (l *loader) parseAll() ([]*ast.File, bool) {
	var files []*ast.File
	for _, name := range l.list() {
		if file := l.parse(name); file != nil {
			l.attachData(file)
			files = append(files, file)
		}
	}
	if len(files) == 0 && !l.failed() {
		l.fail(Span{}, "there is no game here: the folder has no .cue files")
	}
	l.joinPackage(files)
	return files, !l.failed()
}

// ForCUEOnly marks a file that CUE's own tools read, and that is left out of the game without a word.
const ForCUEOnly = "@if(!contentc)"

func (l *loader) parse(name string) *ast.File {
	text, ok := l.read(name)
	if !ok {
		return nil
	}
	file, err := parser.ParseFile(name, text)
	if err != nil {
		// A file's later syntax errors mostly follow from the first.
		l.failCUE(errors.Errors(err)[0], Span{File: name}, "")
		return nil
	}
	if deepest := tooDeep(file); deepest != nil {
		l.fail(pointAt(deepest.Pos()), "this expression is over %d operations deep; split it up", MaxDepth)
		return nil
	}
	for _, decl := range file.Preamble() {
		if attribute, ok := decl.(*ast.Attribute); ok && (attribute.Name() == "if" || attribute.Name() == "ignore") {
			if attribute.Text != ForCUEOnly {
				l.skip(spanOf(attribute), "it is marked @"+attribute.Name()+"; remove that to include it")
			}
			return nil
		}
	}
	for spec := range file.ImportSpecs() {
		// Only a path outside CUE's own library has a dot.
		if path, _ := literal.Unquote(spec.Path.Value); strings.Contains(path, ".") && path != schema.ImportPath {
			l.fail(spanOf(spec), "a game can import only CUE's own library and %q", schema.ImportPath)
		}
	}
	if source := file.Pos().File(); source != nil {
		source.SetFSLoc(token.FSLoc{FS: embeddable{l}, Path: name})
	}
	return file
}

// MaxDepth is how deep a file's syntax may go. CUE takes quadratic time over a long chain of operators.
const MaxDepth = 5000

// tooDeep returns a node past MaxDepth, if there is one.
func tooDeep(file *ast.File) (deepest ast.Node) {
	depth := 0
	ast.Walk(file, func(node ast.Node) bool {
		if depth == MaxDepth || deepest != nil {
			deepest = cmp.Or(deepest, node)
			return false
		}
		depth++
		return true
	}, func(ast.Node) { depth-- })
	return deepest
}

// joinPackage puts all files into one package, those with no package clause too.
func (l *loader) joinPackage(files []*ast.File) {
	name, namedBy := "game", ""
	for _, file := range files {
		switch own := file.PackageName(); {
		case own == "":
		case namedBy == "":
			name, namedBy = own, file.Filename
		case own != name:
			clause := file.Decls[slices.IndexFunc(file.Decls, is[*ast.Package])]
			l.fail(spanOf(clause), "this file is in package %s, but %s is in package %s; a game's files share one package", own, namedBy, name)
		}
	}
	l.Package = name
	for _, file := range files {
		if file.PackageName() == "" {
			file.Decls = slices.DeleteFunc(file.Decls, is[*ast.Package])
			at := max(0, slices.IndexFunc(file.Decls, func(d ast.Decl) bool { return !is[*ast.Attribute](d) }))
			file.Decls = slices.Insert(file.Decls, at, ast.Decl(&ast.Package{Name: ast.NewIdent(name)}))
		}
	}
}

func is[T ast.Decl](decl ast.Decl) bool {
	_, ok := decl.(T)
	return ok
}

func (l *loader) evaluate(files []*ast.File) {
	for _, file := range files {
		l.guardNumbers(file)
		l.replaceRemainders(file)
		wrapSlices(file)
		l.markOrder(file)
	}
	root := l.build(files)
	if l.reportMissingReferences(root, files) {
		root = l.build(files)
	}
	if l.badData {
		return
	}
	mistakes := root.Validate(cue.Concrete(true))
	l.valid = mistakes == nil
	node := l.convert(root, &Node{Label: Span{File: files[0].Filename}}, make([]string, 0, MaxNesting+1))
	l.validate(mistakes, node.Label)
	if node.Kind == Broken {
		return
	}
	for _, section := range l.sections {
		l.restoreOrder(node.Child(section), root)
	}
	l.Root = node
}

// build evaluates the files as one package.
// It can import only CUE's own library and the schema, so it never fetches anything.
func (l *loader) build(files []*ast.File) cue.Value {
	context := build.NewContext()
	instance := context.NewInstance("/", func(_ token.Pos, path string) *build.Instance {
		if path != schema.ImportPath {
			return nil
		}
		imported := context.NewInstance("/schema", nil)
		file, _ := parser.ParseFile(schema.ImportPath, schema.Source)
		_ = imported.AddSyntax(file)
		return imported
	})
	instance.Module, instance.Root = "game.invalid@v0", "/"
	// The instance keeps its errors, and building returns them.
	for _, file := range files {
		_ = instance.AddSyntax(file)
	}
	_ = instance.Complete()
	l.context, l.packageID = cuecontext.New(cuecontext.CUE_DEBUG(evaluatorFlags(files))), instance.ID()
	return l.context.BuildInstance(instance)
}

// evaluatorFlags are given explicitly, so that the environment cannot change a build.
// CUE's check for fields that a closed struct forbids takes quadratic time in a
// large section, and is left out when nothing can be closed.
func evaluatorFlags(files []*ast.File) string {
	closes := false
	for _, file := range files {
		ast.Walk(file, nil, func(node ast.Node) {
			ident, ok := node.(*ast.Ident)
			closes = closes || ok && (strings.Contains(ident.Name, "#") || ident.Name == "close" || ident.Name == "__close")
		})
	}
	if closes {
		return ""
	}
	return "opendef"
}

// reportMissingReferences reports references to nothing, any one of which stops all
// evaluation, and puts errors in their place so that the rest can be checked.
func (l *loader) reportMissingReferences(root cue.Value, files []*ast.File) bool {
	missing := map[token.Pos]bool{}
	for _, err := range errors.Errors(root.Err()) {
		if format, _ := err.Msg(); format == "reference %q not found" && err.Position().IsValid() {
			missing[err.Position()] = true
			l.failCUE(err, Span{}, "; a formula or an id is written in quotes")
		}
	}
	if len(missing) == 0 {
		return false
	}
	for _, file := range files {
		astutil.Apply(file, func(c astutil.Cursor) bool {
			if ident, ok := c.Node().(*ast.Ident); ok && missing[ident.Pos()] {
				c.Replace(&ast.BottomLit{Bottom: ident.Pos()})
			}
			return true
		}, nil)
	}
	return true
}

func spanOf(node ast.Node) Span {
	start := node.Pos()
	if !start.IsValid() {
		return Span{}
	}
	return Span{start.Filename(), start.Offset(), max(start.Offset(), node.End().Offset())}
}
