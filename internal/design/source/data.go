package source

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"
	"cuelang.org/go/encoding/json"
	"cuelang.org/go/encoding/yaml"

	"example.com/tickless/internal/design/spreadsheet"
)

// dataAttribute is @data("crops.csv"), with an optional decimal mark.
var dataAttribute = regexp.MustCompile(`^@data\(\s*(?:file\s*=\s*)?"([^"]+)"\s*(?:,\s*decimal\s*=\s*"([.,])"\s*)?\)$`)

// attachData unifies each field that has a @data attribute with the content of its
// file. That content keeps its positions, so a message can point at a cell.
func (l *loader) attachData(file *ast.File) {
	ast.Walk(file, nil, func(node ast.Node) {
		field, ok := node.(*ast.Field)
		if !ok {
			return
		}
		for _, attribute := range field.Attrs {
			if attribute.Name() != "data" {
				continue
			}
			if content := l.data(field, attribute); content != nil {
				field.Value = ast.NewBinExpr(token.AND, &ast.ParenExpr{Lparen: field.Value.Pos(), X: field.Value}, content)
			}
		}
	})
}

func (l *loader) data(field *ast.Field, attribute *ast.Attribute) ast.Expr {
	at, parts := spanOf(attribute), dataAttribute.FindStringSubmatch(attribute.Text)
	if parts == nil {
		l.fail(at, `write @data("table.csv"), or @data("table.csv", decimal=",")`)
		return nil
	}
	name := Locate(l.folder, parts[1])
	format := strings.ToLower(path.Ext(name))
	switch _, err := fs.Stat(l.folder, name); {
	case !fs.ValidPath(name):
		l.fail(at, "%q is outside the game's folder; move it in", name)
	case err != nil:
		l.fail(at, "there is no file %q in the game's folder", name)
	case slices.Contains([]string{".csv", ".tsv", ".txt"}, format):
		return l.csvRows(name, field, parts[2])
	case slices.Contains([]string{".json", ".yaml", ".yml"}, format):
		return l.document(name, format)
	default:
		l.fail(at, `@data reads .csv, .tsv, .json and .yaml files; save a spreadsheet as "CSV UTF-8"`)
	}
	return nil
}

var (
	// hugeDatum finds an unquoted number of JSON or YAML whose exponent has five digits or more.
	hugeDatum = regexp.MustCompile(`(?m)(?:^|[:,\[-])\s*([-+]?[\d.]+[eE][-+]?0*[1-9]\d{4,})\s*(?:$|[,\]}#])`)
	// octalDatum finds a number such as 010, which YAML takes for 8.
	octalDatum = regexp.MustCompile(`(?m)(?:^\s*-\s|:\s|\[|,\s)\s*([-+]?0\d+)\s*(?:$|[,\]}#])`)
)

// readDocument reads a data file, and refuses the numbers in JSON or YAML that would be misread.
func (l *loader) readDocument(name string) (string, bool) {
	text, ok := l.read(name)
	format := strings.ToLower(path.Ext(name))
	for _, at := range hugeDatum.FindAllStringSubmatchIndex(text, -1) {
		if format != ".csv" && isHuge(text[at[2]:at[3]]) {
			l.failHuge(Span{name, at[2], at[3]})
			return "", false
		}
	}
	if at := octalDatum.FindStringSubmatchIndex(text); at != nil && (format == ".yaml" || format == ".yml") {
		l.fail(Span{name, at[2], at[3]}, "YAML takes a number that starts with 0 for an octal one; leave the 0 out, or put it in quotes")
		return "", false
	}
	return text, ok
}

func (l *loader) document(name, format string) ast.Expr {
	text, ok := l.readDocument(name)
	if !ok {
		return nil
	}
	switch content, err := extract(name, format, text); {
	case strings.TrimSpace(text) == "":
		l.fail(Span{File: name}, "the file is empty")
	case err == nil:
		return content
	case format == ".json":
		l.failCUE(errors.Errors(err)[0], Span{File: name}, "")
	default:
		l.failYAML(name, text, err)
	}
	return nil
}

// yamlError is the text of such an error, which has its line nowhere else.
var yamlError = regexp.MustCompile(`(?s)^(?::(\d+))?:? *(.*)`)

func (l *loader) failYAML(name, text string, err error) {
	parts := yamlError.FindStringSubmatch(strings.TrimPrefix(err.Error(), name))
	line, _ := strconv.Atoi(parts[1])
	lines := strings.SplitAfterN(text, "\n", max(line, 1))
	start := len(text) - len(lines[len(lines)-1])
	l.fail(Span{name, start, start + 1}, "invalid YAML: %s", parts[2])
}

func (l *loader) isData(name string) bool { return l.owns(name) && !isCUE(name) }

func isCUE(name string) bool { return strings.EqualFold(path.Ext(name), ".cue") }

func extract(name, format, text string) (ast.Expr, error) {
	if format == ".json" {
		return json.Extract(name, []byte(text))
	}
	file, err := yaml.Extract(name, text)
	if err != nil {
		return nil, err
	}
	ast.Walk(file, nil, func(node ast.Node) {
		// CUE writes a whole number past 64 bits in a form that it cannot read back.
		if number, ok := node.(*ast.BasicLit); ok && number.Kind == token.FLOAT {
			number.Value = strings.TrimPrefix(number.Value, "number & ")
		}
	})
	return &ast.StructLit{Elts: file.Decls}, nil
}

func (l *loader) csvRows(name string, field *ast.Field, mark string) ast.Expr {
	columns := columnsOf(field.Value)
	if len(columns) == 0 {
		l.fail(spanOf(field.Value), "declare the columns to read from %s, as in [...{id: string, price: number}]", name)
		return nil
	}
	text, ok := l.read(name)
	if !ok {
		return nil
	}
	rows, mistakes := spreadsheet.Read(text, columns, mark)
	for _, m := range mistakes {
		l.Findings = append(l.Findings, Finding{At: Span{name, m.Start, m.End}, Warning: m.Warning, Text: m.Text})
	}
	file := token.NewFile(name, -1, len(text)+1)
	file.SetLinesForContent([]byte(text))
	list := ast.NewList()
	for _, row := range rows {
		record := &ast.StructLit{Lbrace: file.Pos(row[0].Offset, token.NoRelPos)}
		for _, cell := range row {
			record.Elts = append(record.Elts, l.cell(cell, name, file.Pos(cell.Offset, token.NoRelPos)))
		}
		list.Elts = append(list.Elts, record)
	}
	return list
}

func (l *loader) cell(cell spreadsheet.Cell, name string, at token.Pos) *ast.Field {
	label, value := ast.NewString(cell.Column), ast.NewString(cell.Value)
	digits, negative := strings.CutPrefix(cell.Value, "-")
	switch {
	case cell.Type == spreadsheet.Text:
	case cell.Type == spreadsheet.Bool:
		value = ast.NewBool(cell.Value == "true")
	case isHuge(digits):
		l.fail(Span{name, cell.Offset, cell.Offset + 1}, `CUE cannot hold a number this large or small; write it as a formula, as in 10^200000, in a column of the type number | string`)
	case strings.ContainsAny(digits, ".e"):
		value = ast.NewLit(token.FLOAT, digits)
	default:
		value = ast.NewLit(token.INT, digits)
	}
	label.ValuePos, value.ValuePos = at, at
	if negative && cell.Type == spreadsheet.Number {
		return &ast.Field{Label: label, Value: &ast.UnaryExpr{OpPos: at, Op: token.SUB, X: value}}
	}
	return &ast.Field{Label: label, Value: value}
}

// columnsOf reads the columns from a list's type: [...{id: string}], or [...#Row] with #Row in the same file.
func columnsOf(list ast.Expr) []spreadsheet.Column {
	literal, ok := list.(*ast.ListLit)
	if !ok || len(literal.Elts) != 1 {
		return nil
	}
	var row ast.Node
	if rest, ok := literal.Elts[0].(*ast.Ellipsis); ok {
		row = rest.Type
	}
	if name, ok := row.(*ast.Ident); ok {
		row = name.Node
	}
	record, ok := row.(*ast.StructLit)
	if !ok {
		return nil
	}
	var columns []spreadsheet.Column
	for _, decl := range record.Elts {
		if field, ok := decl.(*ast.Field); ok && labelValue(field.Label) != nil {
			columns = append(columns, columnOf(field))
		}
	}
	return columns
}

var columnTypes = map[string]spreadsheet.Type{
	"string": spreadsheet.Text, "number": spreadsheet.Number, "int": spreadsheet.Number, "uint": spreadsheet.Number, "float": spreadsheet.Number, "bool": spreadsheet.Bool,
	"STRING": spreadsheet.Text, "INT": spreadsheet.Number, "FLOAT": spreadsheet.Number, "true": spreadsheet.Bool, "false": spreadsheet.Bool,
}

func columnOf(field *ast.Field) spreadsheet.Column {
	column := spreadsheet.Column{Optional: field.Constraint == token.OPTION}
	column.Name, _, _ = ast.LabelName(field.Label)
	ast.Walk(field.Value, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			column.Type |= columnTypes[node.Name]
		case *ast.BasicLit:
			column.Type |= columnTypes[node.Kind.String()]
		case *ast.UnaryExpr:
			column.Optional = column.Optional || node.Op == token.MUL // a default
		case *ast.CallExpr:
			return false
		}
		return true
	}, nil)
	if column.Type == 0 {
		column.Type = spreadsheet.Text | spreadsheet.Number
	}
	return column
}
