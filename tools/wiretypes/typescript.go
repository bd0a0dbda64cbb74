package main

import (
	"fmt"
	"strconv"
	"strings"
)

const typeScriptPreamble = generated + `
/** A number of any size, in JSON's syntax: "12.5" or "1.5e+400". */
export type Amount = string;
`

var typeScriptScalars = map[kind]string{text: "string", flag: "boolean", whole: "number", amount: "Amount", anyJSON: "unknown"}

func typeScript(all []wireType) string {
	var out strings.Builder
	var messages []string
	out.WriteString(typeScriptPreamble)
	for _, t := range all {
		out.WriteString("\n" + typeScriptComment("", t.comment))
		if t.alias != nil {
			fmt.Fprintf(&out, "export type %s = %s;\n", t.name, typeScriptType(*t.alias))
			continue
		}
		fmt.Fprintf(&out, "export interface %s {\n", t.name)
		for _, f := range t.fields {
			out.WriteString(typeScriptField(t, f))
		}
		out.WriteString("}\n")
		if t.message != "" {
			messages = append(messages, t.name)
		}
	}
	fmt.Fprintf(&out, "\n/** Any message, in either direction. */\nexport type Message =\n  | %s;\n", strings.Join(messages, "\n  | "))
	return out.String()
}

func typeScriptField(of wireType, f field) string {
	name, written := f.name, typeScriptType(f.shape)
	if name == "type" {
		written = strconv.Quote(of.message)
	}
	if f.optional {
		name += "?"
	}
	return fmt.Sprintf("%s  readonly %s: %s;\n", typeScriptComment("  ", f.comment), name, written)
}

func typeScriptType(s shape) string {
	switch s.kind {
	case list:
		return "ReadonlyArray<" + typeScriptType(*s.element) + ">"
	case dictionary:
		return "Readonly<Record<string, " + typeScriptType(*s.element) + ">>"
	case named:
		return s.name
	default:
		return typeScriptScalars[s.kind]
	}
}

func typeScriptComment(indent, comment string) string {
	lines := strings.Split(strings.ReplaceAll(comment, "*/", `*\/`), "\n")
	switch {
	case comment == "":
		return ""
	case len(lines) == 1:
		return fmt.Sprintf("%s/** %s */\n", indent, lines[0])
	default:
		return fmt.Sprintf("%[1]s/**\n%[1]s * %[2]s\n%[1]s */\n", indent, strings.Join(lines, "\n"+indent+" * "))
	}
}
