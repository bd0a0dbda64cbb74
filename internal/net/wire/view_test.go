package wire_test

import (
	"reflect"
	"testing"

	"github.com/go-json-experiment/json"
	"pgregory.net/rapid"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/rules/view"
)

var anyAmount = rapid.Map(rapid.Int64Range(-99, 99), func(n int64) decimal.Decimal { return decimal.New(n, n/10) })

func TestStatesAreWrittenAsTheirTypeSays(t *testing.T) {
	config := rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{reflect.TypeFor[decimal.Decimal](): anyAmount.AsAny()}}
	ids := rapid.StringMatching(`[a-z]{1,3}`)
	states := rapid.Map(rapid.MakeCustom[view.State](config), func(s view.State) *view.State { return &s })
	rapid.Check(t, func(t *rapid.T) {
		v := &view.View{
			At: rapid.Int64().Draw(t, "at"), Amounts: rapid.MapOf(ids, anyAmount).Draw(t, "amounts"),
			Rates: rapid.MapOf(ids, anyAmount).Draw(t, "rates"), Entries: rapid.MapOfN(ids, states, 0, 2).Draw(t, "entries"),
		}
		want, err := json.Marshal(v, json.Deterministic(true))
		if got := wire.Marshal(v); err != nil || string(got) != string(want) {
			t.Fatalf("got %s\nwant %s\n%v", got, want, err)
		}
	})
}

func TestNoPartOfAViewIsLeftOut(t *testing.T) {
	for part := range reflect.TypeFor[view.View]().Fields() {
		v := new(view.View)
		reflect.ValueOf(v).Elem().FieldByIndex(part.Index).Set(notEmpty(part.Type))
		want, err := json.Marshal(v)
		if got := wire.Marshal(v); err != nil || string(got) != string(want) {
			t.Errorf("with %s, got %s, want %s, %v", part.Name, got, want, err)
		}
	}
}

func notEmpty(of reflect.Type) reflect.Value {
	value := reflect.New(of).Elem()
	switch of.Kind() {
	case reflect.Pointer:
		value.Set(reflect.New(of.Elem()))
	case reflect.Slice:
		value.Set(reflect.MakeSlice(of, 1, 1))
	case reflect.Map:
		value.Set(reflect.MakeMap(of))
		value.SetMapIndex(reflect.ValueOf("id"), notEmpty(of.Elem()))
	case reflect.String:
		value.SetString("text")
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Int, reflect.Int64:
		value.SetInt(1)
	default:
	}
	return value
}
