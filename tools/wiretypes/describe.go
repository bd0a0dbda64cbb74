package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// kind is what a value is in JSON.
type kind int

const (
	text kind = iota
	flag
	whole
	amount
	anyJSON
	list
	dictionary
	named
)

// shape is the type of a value. A list or a dictionary has an element, and a named shape has a name.
type shape struct {
	kind    kind
	element *shape
	name    string
}

// wireType is an object with fields, or else another name for a shape.
type wireType struct {
	name, comment string
	fields        []field
	alias         *shape
	// message is the value of its `type` field, if it has one.
	message string
}

type field struct {
	name, comment string
	shape         shape
	optional      bool
	// pointer says that leaving it out does not mean its zero value.
	pointer bool
}

// scalars are the types that JSON does not show as they are declared.
var scalars = map[string]kind{
	"string": text, "bool": flag, "int": whole, "int64": whole,
	"core.Millis": whole, "decimal.Decimal": amount, "jsontext.Value": anyJSON,
}

// messageType finds, in a message's comment, the value of its `type` field.
var messageType = regexp.MustCompile(`Its\s+type\s+is\s+"(\w+)"`)

type declaration struct {
	*ast.TypeSpec
	comment string
}

type describer struct {
	files    *token.FileSet
	declared []declaration
	problems []error
}

// describe gives the exported types of Go files, as they are marshalled.
func describe(paths []string) ([]wireType, error) {
	d := describer{files: token.NewFileSet()}
	for _, path := range paths {
		file, err := parser.ParseFile(d.files, path, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		d.collect(file)
	}
	var all []wireType
	for _, declared := range d.declared {
		all = append(all, d.wireType(declared))
	}
	return all, errors.Join(d.problems...)
}

func (d *describer) collect(file *ast.File) {
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			if spec, ok := spec.(*ast.TypeSpec); ok && spec.Name.IsExported() {
				d.declared = append(d.declared, declaration{spec, group.Doc.Text() + spec.Doc.Text()})
			}
		}
	}
}

func (d *describer) wireType(declared declaration) wireType {
	t := wireType{name: declared.Name.Name, comment: strings.TrimSpace(declared.comment)}
	object, ok := declared.Type.(*ast.StructType)
	if !ok {
		t.alias = new(d.shape(declared.Type))
		return t
	}
	for _, source := range object.Fields.List {
		f := d.field(source)
		t.fields = append(t.fields, f)
		if literal := messageType.FindStringSubmatch(t.comment); f.name == "type" && literal != nil {
			t.message = literal[1]
		} else if f.name == "type" {
			d.complain(source, `a message's comment must say: Its type is "…"`)
		}
	}
	return t
}

func (d *describer) field(source *ast.Field) field {
	var tag reflect.StructTag
	if source.Tag != nil {
		tag = reflect.StructTag(strings.Trim(source.Tag.Value, "`"))
	}
	name, option, _ := strings.Cut(tag.Get("json"), ",")
	optional := option == "omitzero" || option == "omitempty"
	if !token.IsIdentifier("_"+name) || name == "" || option != "" && !optional {
		d.complain(source, "a field needs a json name, with no option but omitzero or omitempty")
	}
	if option == "omitzero" && types.ExprString(source.Type) == "*decimal.Decimal" {
		d.complain(source, "omitzero would also leave out an amount of 0; use omitempty")
	}
	_, pointer := source.Type.(*ast.StarExpr)
	return field{name: name, comment: strings.TrimSpace(source.Doc.Text()), shape: d.shape(source.Type), optional: optional, pointer: pointer}
}

// shape takes a pointer for its target: one that can be nil is in an optional field.
func (d *describer) shape(expr ast.Expr) shape {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return d.shape(expr.X)
	case *ast.ArrayType:
		return shape{kind: list, element: new(d.shape(expr.Elt))}
	case *ast.MapType:
		return shape{kind: dictionary, element: new(d.shape(expr.Value))}
	}
	written := types.ExprString(expr)
	if scalar, ok := scalars[written]; ok {
		return shape{kind: scalar}
	}
	name := written[strings.LastIndex(written, ".")+1:]
	if !slices.ContainsFunc(d.declared, func(other declaration) bool { return other.Name.Name == name }) {
		d.complain(expr, written+" is neither a known scalar nor declared in the sources")
	}
	return shape{kind: named, name: name}
}

func (d *describer) complain(at ast.Node, why string) {
	d.problems = append(d.problems, fmt.Errorf("%v: %s", d.files.Position(at.Pos()), why))
}
