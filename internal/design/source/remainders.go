package source

import (
	"fmt"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/parser"
)

// CUE works out math.Mod and math.Remainder in 64-bit floats, and math.MultipleOf from a rounded quotient, so
// that math.Mod(1e30, 7) is 5 and math.Mod(0.3, 0.1) nearly 0.1. Each call is replaced by one on whole numbers.

// exactTemplates holds, for each function, an exact CUE expression in exactLeft and exactRight.
var exactTemplates = map[string]string{
	"Mod":        fmt.Sprintf(wholeIfItCanBe, fmt.Sprintf(rest, "exactRight")),
	"Remainder":  fmt.Sprintf(wholeIfItCanBe, fmt.Sprintf(toNearest, fmt.Sprintf(rest, "exactRight * 2"))),
	"MultipleOf": fmt.Sprintf(rest, "exactRight") + ` == 0`,
}

// rest is the remainder of exactLeft by a divisor. The scale makes a whole number of anything that a float can hold.
const rest = `(__rem(MATH.Trunc(exactLeft * 1e400), MATH.Trunc(%s * 1e400)) / 1e400)`

// toNearest turns a remainder by twice the divisor into that from the nearest multiple.
const toNearest = `[for exactRest in [%s] {exactRest - exactRight*MATH.RoundToEven(exactRest/exactRight)}][0]`

// wholeIfItCanBe keeps a 1 from standing in an id as 1.0.
const wholeIfItCanBe = `[for exactNumber in [%s] {[if MATH.Trunc(exactNumber) == exactNumber {MATH.Trunc(exactNumber)}, exactNumber][0]}][0]`

// exactCall keeps CUE's own result where that is right, so that it is written as it always was.
// It has no value if the scaling would change an argument.
const exactCall = `[for exactLeft in [LEFT] for exactRight in [RIGHT]
	if MATH.Trunc(exactLeft * 1e400) * 1e-400 == exactLeft && MATH.Trunc(exactRight * 1e400) * 1e-400 == exactRight
	for exactResult in [%s] for cueResult in [MATH.%s(exactLeft, exactRight)] {
		[if cueResult == exactResult {cueResult}, exactResult][0]
	}][0]`

func (l *loader) replaceRemainders(file *ast.File) {
	mathName := importName(file, "math")
	if mathName == "" {
		return
	}
	astutil.Apply(file, nil, func(c astutil.Cursor) bool {
		if call, ok := c.Node().(*ast.CallExpr); ok && len(call.Args) == 2 {
			if name := mathFunction(call.Fun, mathName); exactTemplates[name] != "" {
				l.replacedCalls[call.Pos()] = true
				c.Replace(fill(fmt.Sprintf(exactCall, exactTemplates[name], name), call))
			}
		}
		return true
	})
}

// fill parses a template, and places it where the call stands, with the call's package and arguments.
func fill(template string, call *ast.CallExpr) ast.Node {
	expr, err := parser.ParseExpr("", template)
	if err != nil {
		panic(err) // The templates are ours.
	}
	parts := map[string]ast.Expr{"LEFT": call.Args[0], "RIGHT": call.Args[1], "MATH": call.Fun.(*ast.SelectorExpr).X}
	return astutil.Apply(expr, nil, func(c astutil.Cursor) bool {
		switch node := c.Node().(type) {
		case *ast.Ident:
			if part := parts[node.Name]; part != nil {
				c.Replace(part)
			} else {
				node.NamePos = call.Pos()
			}
		case *ast.ListLit:
			node.Lbrack, node.Rbrack = call.Pos(), call.Rparen
		case *ast.IndexExpr:
			node.Lbrack, node.Rbrack = call.Pos(), call.Rparen
		case *ast.BasicLit:
			node.ValuePos = call.Pos()
		case *ast.ParenExpr:
			node.Lparen = call.Pos()
		}
		return true
	})
}
