package admin

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/decimal"
)

// Amount is a number that JSON may hold bare or in a string. It never passes through a float.
type Amount decimal.Decimal

// ParseAmount reads one as it is written in JSON, without quotes.
func ParseAmount(text string) (Amount, error) {
	number, err := decimal.Parse(text)
	if err != nil {
		return Amount{}, fmt.Errorf("%.60q is not a number such as 1200.5 or 1e400", text)
	}
	return Amount(number), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (a *Amount) UnmarshalJSON(data []byte) (err error) {
	text := string(data)
	if text[0] == '"' {
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
	}
	*a, err = ParseAmount(text)
	return err
}
