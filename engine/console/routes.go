package console

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/admin"
)

//go:generate go test -run TestThePageHasTheTypesOfTheCalls . -update

const (
	maxBody = 64 << 10
	// pageSize is how many revisions or audit lines one answer holds.
	pageSize = 100
)

var routes = slices.Concat(accessRoutes, contentRoutes, playerRoutes, moderationRoutes, tableRoutes, guildRoutes, statsRoutes)

// route is an admin call. The page's types are generated from its body and result.
type route struct {
	pattern      string
	scope        admin.Scope
	answer       answer
	body, result reflect.Type
}

// handle makes a route that reads no JSON.
func handle[Result any](pattern string, scope admin.Scope, answer func(*call) (Result, error)) route {
	return route{pattern: pattern, scope: scope, result: reflect.TypeFor[Result](), answer: func(c *call) (any, error) { return answer(c) }}
}

// handleJSON makes a route whose body is one JSON object.
func handleJSON[Body, Result any](pattern string, scope admin.Scope, answer func(*call, Body) (Result, error)) route {
	r := handle(pattern, scope, func(c *call) (result Result, err error) {
		var body Body
		if err := c.read(&body); err != nil {
			return result, err
		}
		return answer(c, body)
	})
	r.body = reflect.TypeFor[Body]()
	return r
}

// done is the result of a change that has nothing to tell.
type done struct{}

func malformed(what string, err error) error {
	return &admin.Refusal{Code: admin.BadRequest, Message: fmt.Sprintf("%s: %v", what, err)}
}

func (c *call) body(limit int64) ([]byte, error) {
	data, err := io.ReadAll(http.MaxBytesReader(c.w, c.r.Body, limit))
	if err != nil {
		return nil, malformed(fmt.Sprintf("the body, of at most %d bytes", limit), err)
	}
	return data, nil
}

func (c *call) read(into any) error {
	data, err := c.body(maxBody)
	if err != nil {
		return err
	}
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), into, json.RejectUnknownMembers(true))
	flaw, inField := errors.AsType[*json.SemanticError](err)
	switch {
	case err == nil:
		return nil
	case !inField || flaw.JSONPointer == "":
		return malformed("the body", errNoObject)
	}
	field := strings.Join(slices.Collect(flaw.JSONPointer.Tokens()), ".")
	return malformed(fmt.Sprintf("%.80s", field), cmp.Or(flaw.Err, errWrongType))
}

var (
	errNoObject  = errors.New("it must be one JSON object in UTF-8, with each field once")
	errWrongType = errors.New("this field takes another type of value")
	errNoNumber  = errors.New("give a whole number, of 0 or more")
	errNoFlag    = errors.New("give true or false")
)

func (c *call) query(name string) string { return c.r.URL.Query().Get(name) }

// number reads a parameter of the query, which is 0 if it is left out.
func (c *call) number(name string) (int64, error) {
	number, err := strconv.ParseUint(cmp.Or(c.query(name), "0"), 10, 63)
	if err != nil {
		return 0, malformed(name, errNoNumber)
	}
	return int64(number), nil
}

// flag reads a parameter of the query, which is false if it is left out.
func (c *call) flag(name string) (bool, error) {
	set, err := strconv.ParseBool(cmp.Or(c.query(name), "false"))
	if err != nil {
		return false, malformed(name, errNoFlag)
	}
	return set, nil
}
