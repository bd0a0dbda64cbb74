package spreadsheet_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/internal/design/spreadsheet"
)

var columns = []spreadsheet.Column{
	{Name: "id", Type: spreadsheet.Text},
	{Name: "basePrice", Type: spreadsheet.Number},
	{Name: "rate", Type: spreadsheet.Number | spreadsheet.Text, Optional: true},
}

func read(text, mark string) string {
	rows, mistakes := spreadsheet.Read(text, columns, mark)
	var all []string
	for _, mistake := range mistakes {
		all = append(all, mistake.Text)
	}
	if len(all) > 0 {
		return strings.Join(all, "\n")
	}
	for _, row := range rows {
		for _, cell := range row {
			all = append(all, fmt.Sprintf(map[spreadsheet.Type]string{spreadsheet.Text: "%q", spreadsheet.Number: "%s"}[cell.Type], cell.Value))
		}
	}
	return strings.Join(all, " ")
}

func TestEveryWayOfSavingGivesTheSameRows(t *testing.T) {
	const want = `"007" 1250 0.15 "b, c" 150000000000000000000 "min(a, 2)" "d" -1.125`
	for _, text := range []string{
		"id,basePrice,rate\n007,1250,0.15\n\"b, c\",150000000000000000000,\"min(a, 2)\"\nd,-1.125,",
		"sep=;\nPrices;;\n;;\nID;Base price;Rate\n007;1.250;0,15\n\n;;\nb, c;1,5E+20;min(a, 2)\nd;-1,125;\n;;\n",
		"rate\tnotes\tbase_price\tid\n15%\t#REF!\t1,250.00\t007\nmin(a, 2)\t\t1.5e20\tb, c\n\t\t−1.125\t d \n",
		"id, basePrice, rate\n007, \"1\u00a0250\", \"15,0 %\",\n\"b, c\", \"1,500000E+20\", \"min(a, 2)\",\nd, \"-1,125\",,\n",
	} {
		if got := read(text, ""); got != want {
			t.Errorf("%q:\ngot %s", text, got)
		}
	}
}

func TestNoNumberIsGuessed(t *testing.T) {
	const header = "id;basePrice;rate\n"
	for _, c := range []struct{ text, mark, want string }{
		{header + "a;9007199254740993;1e400", "", `"a" 9007199254740993 1e+400`},
		{header + "a;1.250;", "", "row 2, column basePrice: 1.250 is ambiguous: 1.25 with a decimal point, 1250 with a decimal comma"},
		{header + "a;1.250;", ",", `"a" 1250`},
		{header + "a;1.250;", ".", `"a" 1.25`},
		{header + "a;1,5;", ".", "is not a number with the decimal mark"},
		{header + "a;1,5;2.5\nb;1,250;", "", "row 3, column basePrice: 1,250 is ambiguous"},
		{header + "\"a\nb\";1;\n\nc;$5;", "", `row 4, column basePrice: "$5" is not a number`},
		{header + "a;1;1/2/2030", "", "is a date"},
		{header + "a;1;#DIV/0!", "", "saved its error #DIV/0!"},
		{header + "a;;1", "", "row 2, column basePrice: the cell is empty"},
		{header + "a;1.23457E+11;", "", "may have lost digits"},
		{header + "a;1,23E+15;", "", "may have lost digits"},
		{header + "a;1;-1.2346E-05", "", "may have lost digits"},
		{header + "a;1.23e15;1.234567E+15", "", `"a" 1230000000000000 1234567000000000`},
		{header + "a;1;\nTotal;1;", "", "row 3: this looks like a row of totals"},
		{header + "a;1;\nb;\"2;\n", "", "row 3: extraneous or missing"},
		{header, "", "no rows"},
		{"id,basePrice,rate\na,1,\nb,1,5,\n", "", "row 3: the header has 3 cells and this row has 4"},
		{"id,basePrice,rate\na,1,5,2\n", "", "row 2: the header has 3 cells and this row has 4"},
		{"id;basePrice;rates\n", "", `row 1: the header has no column "rate"; did you mean "rates"?`},
		{"id;basePrice;rate;rate\n", "", `two columns are named "rate"`},
		{header + strings.Repeat("a;1;\n", spreadsheet.MaxRows+1), "", "over 100000 rows"},
	} {
		if got := read(c.text, c.mark); !strings.Contains(got, c.want) {
			t.Errorf("%.80q:\ngot %.200s, want %s", c.text, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("id;basePrice;rate\n\"a\n\";1.250,5;x\n;;")
	f.Fuzz(func(t *testing.T, text string) {
		rows, mistakes := spreadsheet.Read(text, columns, "")
		for _, row := range rows {
			mistakes = append(mistakes, spreadsheet.Mistake{Start: row[len(row)-1].Offset})
		}
		for _, mistake := range mistakes {
			if mistake.Start < 0 || mistake.Start > len(text) {
				t.Errorf("%+v lies outside the file", mistake)
			}
		}
	})
}
