package wire_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"pgregory.net/rapid"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/rules/table"
)

func TestTablesAreWrittenAsTheirTypesSay(t *testing.T) {
	config := rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{
		reflect.TypeFor[decimal.Decimal](): anyAmount.AsAny(),
		reflect.TypeFor[int]():             rapid.IntRange(0, 32).AsAny(),
		reflect.TypeFor[int64]():           rapid.Int64Range(0, 1<<50).AsAny(),
	}}
	rapid.Check(t, func(t *rapid.T) {
		view, own := rapid.MakeCustom[table.TableView](config).Draw(t, "view"), rapid.MakeCustom[table.OwnView](config).Draw(t, "own")
		for _, value := range []any{&view, &own} {
			want, err := json.Marshal(value)
			got := jsontext.Value(wire.Marshal(value))
			if err = errors.Join(err, got.Canonicalize(), (*jsontext.Value)(&want).Canonicalize()); err != nil || string(got) != string(want) {
				t.Fatalf("got %s\nwant %s\n%v", got, want, err)
			}
		}
	})
}
