package source

import (
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// largestExponent is the last power of ten that CUE reads rightly. It takes 1e100001 for 1.
const largestExponent = 100_000

// roundingBound is where math.Floor and math.Ceil begin to give 0.
const roundingBound = "1e34"

// guardNumbers refuses the numbers that CUE would get wrong in silence.
func (l *loader) guardNumbers(file *ast.File) {
	mathName := importName(file, "math")
	called := map[ast.Expr]bool{}
	ast.Walk(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BasicLit:
			if (node.Kind == token.FLOAT || node.Kind == token.INT) && isHuge(node.Value) {
				l.failHuge(spanOf(node))
				l.reported[node.Pos()] = true
			}
		case *ast.CallExpr:
			called[node.Fun] = true
			if isRounding(mathFunction(node.Fun, mathName)) && len(node.Args) == 1 {
				node.Args[0] = l.bounded(node.Args[0], node.Pos())
			}
		case *ast.SelectorExpr:
			if name := mathFunction(node, mathName); !called[node] && (isRounding(name) || exactTemplates[name] != "") {
				l.fail(spanOf(node), "call this function where you name it, so that its arguments can be checked: CUE gets it wrong for large numbers")
			}
		}
		return true
	}, nil)
}

func (l *loader) failHuge(at Span) {
	l.fail(at, "CUE cannot hold a number this large or small; write it as a formula, in quotes")
}

func isHuge(literal string) bool {
	digits, exponent, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(literal, "_", "")), "e")
	if strings.HasPrefix(digits, "0x") {
		return false
	}
	// Atoi gives 0 for no exponent, and the largest int for one that is too long.
	power, _ := strconv.Atoi(strings.TrimLeft(exponent, "+-"))
	return power > largestExponent-len(digits)+1
}

// importName is the name by which a file knows a package, if it imports it.
func importName(file *ast.File, path string) string {
	for spec := range file.ImportSpecs() {
		switch {
		case spec.Path.Value != strconv.Quote(path):
		case spec.Name != nil:
			return spec.Name.Name
		default:
			return path
		}
	}
	return ""
}

// mathFunction is the name that an expression selects from the package math, if it does.
func mathFunction(expr ast.Expr, mathName string) string {
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	if owner, ok := selector.X.(*ast.Ident); !ok || owner.Name != mathName {
		return ""
	}
	name, _, _ := ast.LabelName(selector.Sel)
	return name
}

func isRounding(function string) bool { return function == "Floor" || function == "Ceil" }

// bounded is `(x) & <1e34 & >-1e34`, which CUE itself then enforces.
func (l *loader) bounded(x ast.Expr, call token.Pos) ast.Expr {
	l.rounded[call] = true
	limit := &ast.BasicLit{ValuePos: call, Kind: token.FLOAT, Value: roundingBound}
	return ast.NewBinExpr(token.AND,
		&ast.ParenExpr{Lparen: x.Pos(), X: x},
		&ast.UnaryExpr{OpPos: call, Op: token.LSS, X: limit},
		&ast.UnaryExpr{OpPos: call, Op: token.GTR, X: &ast.UnaryExpr{OpPos: call, Op: token.SUB, X: limit}})
}
