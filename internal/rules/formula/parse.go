package formula

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/tickless/internal/rules/spelling"
)

// The limits on one formula.
const (
	// MaxLength is the most bytes of text.
	MaxLength = 256 << 10
	// MaxNesting is the most parentheses, calls, signs and powers inside one another.
	MaxNesting = 1000
	// MaxDepth is the most nodes from the root to a leaf. A sum of n terms is n deep.
	MaxDepth = 10_000
)

// Error is a mistake in a formula, between two byte offsets of its text.
type Error struct {
	Start, End int
	Message    string
}

func (e *Error) Error() string { return e.Message }

// Parse reads a formula or a condition, leaving its names unresolved. Its error is an *Error.
func Parse(text string) (*Expr, error) {
	if len(text) > MaxLength {
		return nil, &Error{Message: fmt.Sprintf("the formula has %d bytes and the limit is %d; split it into values", len(text), MaxLength)}
	}
	p := parser{text: text, next: scan(text, 0)}
	root := p.binary(1)
	if p.next.kind != endToken {
		p.unexpected("an operator")
	}
	if p.err != nil {
		return nil, p.err
	}
	return root.Expr, nil
}

// parser keeps its first error, and from then on sees only the end of the text.
type parser struct {
	text       string
	last, next token
	nesting    int
	err        *Error
}

type tree struct {
	*Expr
	depth int
}

type operator struct {
	op Op
	// precedence is 0 for anything that is not a binary operator.
	precedence int
}

var operators = map[string]operator{
	"||": {Or, 1}, "&&": {And, 2},
	"==": {Equal, 3}, "!=": {NotEqual, 3}, "<": {Less, 3}, "<=": {LessEqual, 3}, ">": {Greater, 3}, ">=": {GreaterEqual, 3},
	"+": {Add, 4}, "-": {Sub, 4}, "*": {Mul, 5}, "/": {Div, 5},
}

// foreignSpellings maps what other languages write to what this one has instead.
var foreignSpellings = map[string]string{
	"=": "==", "&": "&&", "|": "||", "and": "&&", "or": "||", "**": "^", "%": "0.1 for 10%, or mod(a, b) for a remainder", "?": "if(c, a, b)",
	"×": "*", "÷": "/", "−": "-", "≥": ">=", "≤": "<=", "pow": "a ^ b", "log": "ln(x) or log10(x)",
	"not": "!(…)", "clamp": "min(max(x, low), high)", "random": "an amount as {min, max}, or an action with rolls or outcomes",
}

func advice(word string) string {
	if instead, ok := foreignSpellings[word]; ok {
		return "; write " + instead
	}
	return ""
}

func (p *parser) advance() token {
	if p.err == nil {
		p.last, p.next = p.next, scan(p.text, p.next.end)
	}
	return p.last
}

func (p *parser) accept(symbol string) bool {
	if p.next.text != symbol {
		return false
	}
	p.advance()
	return true
}

func (p *parser) fail(start, end int, format string, args ...any) tree {
	if p.err == nil {
		p.err = &Error{start, end, fmt.Sprintf(format, args...)}
	}
	p.next = token{kind: endToken}
	return tree{Expr: &Expr{}}
}

func (p *parser) unexpected(wanted string) tree {
	switch {
	case p.next.kind != endToken:
		return p.fail(p.next.start, p.next.end, "expected %s, found %.40q%s", wanted, p.next.text, cmp.Or(advice(p.next.text), advice(p.last.text)))
	case p.last.text == "":
		return p.fail(0, 0, "the formula is empty")
	default:
		return p.fail(p.last.start, p.last.end, "the formula ends too soon: expected %s after %.40q", wanted, p.last.text)
	}
}

// node makes a node that spans from start to the last token read.
func (p *parser) node(op Op, start int, args ...tree) tree {
	t := tree{&Expr{Op: op, Start: start, End: p.last.end}, 1}
	for _, arg := range args {
		t.Args = append(t.Args, arg.Expr)
		t.depth = max(t.depth, arg.depth+1)
	}
	if t.depth > MaxDepth {
		return p.fail(p.last.start, p.last.end, "the formula is over %d operations deep; split it into values", MaxDepth)
	}
	return t
}

func (p *parser) binary(lowestPrecedence int) tree {
	start := p.next.start
	left := p.unary()
	for operators[p.next.text].precedence >= lowestPrecedence {
		o := operators[p.advance().text]
		left = p.node(o.op, start, left, p.binary(o.precedence+1))
	}
	return left
}

func (p *parser) unary() tree {
	p.nesting++
	defer func() { p.nesting-- }()
	start := p.next.start
	switch {
	case p.nesting > MaxNesting:
		return p.fail(start, p.next.end, "the formula nests over %d deep; split it into values", MaxNesting)
	case p.accept("-"):
		return p.node(Neg, start, p.unary())
	case p.accept("!"):
		return p.node(Not, start, p.unary())
	}
	base := p.operand()
	if p.accept("^") {
		return p.node(Pow, start, base, p.unary())
	}
	return base
}

func (p *parser) operand() tree {
	switch {
	case p.next.kind == numberToken:
		return p.number(p.advance())
	case p.next.kind == nameToken:
		return p.word(p.advance())
	case p.accept("("):
		inner := p.binary(1)
		p.closeParenthesis()
		return inner
	default:
		return p.unexpected(`a number, a name or "("`)
	}
}

func (p *parser) closeParenthesis() {
	if !p.accept(")") {
		p.unexpected(`")"`)
	}
}

func (p *parser) number(t token) tree {
	value, err := literal(t.text)
	if err != nil {
		return p.fail(t.start, t.end, "%v", err)
	}
	number := p.node(Number, t.start)
	number.Value = value
	return number
}

func (p *parser) word(t token) tree {
	if i := slices.IndexFunc(operations, func(f operation) bool { return f.name == t.text }); i >= 0 {
		return p.call(t, operations[i])
	}
	measure := Measure(max(0, slices.IndexFunc(measures, func(m measure) bool { return m.word == t.text })))
	if measures[measure].callOnly && p.next.text != "(" {
		measure = Own
	}
	switch {
	case measure != Own && measure.NamesEntry(), measures[measure].callOnly:
		return p.measured(t, measure)
	case p.next.text == "(":
		return p.unknownFunction(t)
	case t.text == "true" || t.text == "false":
		truth := p.node(Number, t.start)
		truth.Value = Truth(t.text == "true")
		return truth
	case measure == Own:
		return p.reading(t.start, Reading{Name: t.text})
	default:
		return p.reading(t.start, Reading{Measure: measure})
	}
}

func (p *parser) unknownFunction(t token) tree {
	if Reserved(t.text) {
		return p.fail(t.start, t.end, "%s is written without parentheses", t.text)
	}
	hint := advice(t.text)
	if hint == "" {
		hint = spelling.Hint(t.text, functionNames())
	}
	return p.fail(t.start, t.end, "unknown function %.40q%s", t.text, hint)
}

func (p *parser) reading(start int, reading Reading) tree {
	read := p.node(Read, start)
	read.Reading = reading
	return read
}

func (p *parser) measured(t token, measure Measure) tree {
	var names []string
	opened := p.accept("(")
	for more := opened; more && p.next.kind == nameToken; more = p.accept(",") {
		names = append(names, p.advance().text)
	}
	closed := opened && p.last.text != "," && p.accept(")")
	count, padded := len(names), slices.Concat(names, []string{"", ""})
	switch {
	case measure == Price && (!closed || count < 1 || count > 2):
		return p.fail(t.start, t.end, "price takes an id and perhaps a quantity, as in price(x) or price(x, gold)")
	case measure == Foe && (!closed || count > 1):
		return p.fail(t.start, t.end, "foe takes the name of a stat or nothing, as in foe(health) or foe()")
	case measure == Foe:
		return p.reading(t.start, Reading{Measure: measure, Detail: padded[0]})
	case !measure.NamesEntry() && (!closed || count > 0):
		return p.fail(t.start, t.end, "%[1]s takes nothing; write %[1]s()", t.text)
	case measure.NamesEntry() && measure != Price && (!closed || count != 1):
		return p.fail(t.start, t.end, "%[1]s takes one id, as in %[1]s(x)", t.text)
	default:
		return p.reading(t.start, Reading{Measure: measure, Name: padded[0], Detail: padded[1]})
	}
}

func (p *parser) call(t token, f operation) tree {
	if !p.accept("(") {
		return p.fail(t.start, t.end, "%[1]s is a function; write %[1]s(…)", f.name)
	}
	args := []tree{p.binary(1)}
	for p.accept(",") {
		args = append(args, p.binary(1))
	}
	p.closeParenthesis()
	if f.arity == len(args) {
		return p.node(f.op, t.start, args...)
	}
	if f.arity != anyNumber {
		return p.fail(t.start, t.end, "%s takes %s, not %d", f.name, arities[f.arity], len(args))
	}
	left := args[0]
	for _, arg := range args[1:] {
		left = p.node(f.op, t.start, left, arg)
	}
	return left
}

var arities = []string{1: "1 argument", 2: "2 arguments", 3: "3 arguments"}
