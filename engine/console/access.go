package console

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/tickless/engine/admin"
)

var accessRoutes = []route{
	handle("GET /v1/key", admin.AnyKey, (*call).holder),
	handle("GET /v1/keys", admin.Everything, func(c *call) ([]admin.Key, error) { return c.Keys(c.ctx) }),
	handleJSON("POST /v1/keys", admin.Everything, (*call).addKey),
	handle("DELETE /v1/keys/{name}", admin.Everything, func(c *call) (done, error) { return done{}, c.RemoveKey(c.ctx, c.by, c.r.PathValue("name")) }),
	handle("GET /v1/deeds", admin.ReadOnly, (*call).deeds),
	handle("GET /v1/players/{player}/deeds", admin.ReadOnly, (*call).deeds),
}

// holder is the key that made a call, with all scopes that it covers.
type holder struct {
	admin.Key `json:",inline"`
	Allows    []admin.Scope `json:"allows"`
}

func (c *call) holder() (holder, error) {
	return holder{c.key, slices.DeleteFunc(admin.Scopes(), func(scope admin.Scope) bool { return !c.key.Allows(scope) })}, nil
}

var errNoScope = fmt.Errorf("give one of %v", admin.Scopes())

type keyRequest struct {
	Name  string      `json:"name"`
	Scope admin.Scope `json:"scope"`
}

type newKey struct {
	Secret string `json:"secret"`
}

func (c *call) addKey(request keyRequest) (newKey, error) {
	if !slices.Contains(admin.Scopes(), request.Scope) {
		return newKey{}, malformed("scope", errNoScope)
	}
	secret, err := c.AddKey(c.ctx, c.by, request.Name, request.Scope)
	return newKey{secret}, err
}

func (c *call) deeds() ([]admin.Deed, error) {
	before, err := c.number("before")
	if err != nil {
		return nil, err
	}
	return c.Deeds(c.ctx, c.player, cmp.Or(before, math.MaxInt64), pageSize)
}
