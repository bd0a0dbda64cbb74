package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/unicode/norm"
)

// A path leads into a record:
//
//	wallet.soft                 a member of an object
//	resources.0 or resources[0] an item of a list, from 0
//	resources[name=gold]        the item whose name is gold
//	achievements[=rich]         whether the list holds rich

var errBrackets = errors.New("write a list's item as [0], [KEY=VALUE] or [=VALUE], and go on with a dot")

// node is a value in a record. It is taken apart once, however many paths lead through it.
type node struct {
	value   jsontext.Value
	members map[string]*node
	items   []*node
	// byKey has the items by a path into them, and by the text that is found there, taken loosely.
	byKey map[string]map[string][]*node
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *node) UnmarshalJSON(value []byte) error {
	n.value = bytes.Clone(value)
	return nil
}

// lookUp returns nil for what is missing or null.
func (n *node) lookUp(path string) (jsontext.Value, error) { return n.follow("." + path) }

// follow takes the rest of a path, which is empty or starts with a dot or a bracket.
func (n *node) follow(rest string) (jsontext.Value, error) {
	switch {
	case n == nil:
		return nil, nil
	case rest == "":
		return n.value, nil
	case n.value.Kind() == '{' && rest[0] == '.':
		return n.followMember(rest[1:])
	case n.value.Kind() != '[':
		return nil, nil
	}
	selector, rest, err := cutSelector(rest)
	if err != nil {
		return nil, err
	}
	item, err := n.pick(selector)
	if err != nil {
		return nil, err
	}
	return item.follow(rest)
}

// followMember tries the longest name first, since a name may itself hold dots and brackets.
func (n *node) followMember(path string) (jsontext.Value, error) {
	if n.members == nil {
		_ = json.Unmarshal(n.value, &n.members) // The record has been read as JSON.
	}
	for end := len(path); end > 0; end = strings.LastIndexAny(path[:end], ".[") {
		if value, err := n.members[path[:end]].follow(path[end:]); value != nil || err != nil {
			return value, err
		}
	}
	return nil, nil
}

func cutSelector(path string) (selector, rest string, err error) {
	if path[0] == '.' {
		end := 1 + strings.IndexAny(path[1:]+".", ".[")
		return path[1:end], path[end:], nil
	}
	selector, rest, closed := strings.Cut(path[1:], "]")
	if !closed || rest != "" && rest[0] != '.' && rest[0] != '[' {
		return "", "", errBrackets
	}
	return selector, rest, nil
}

func (n *node) pick(selector string) (*node, error) {
	if n.items == nil {
		_ = json.Unmarshal(n.value, &n.items)
		n.byKey = map[string]map[string][]*node{}
	}
	key, wanted, keyed := strings.Cut(selector, "=")
	if !keyed {
		if index, err := strconv.Atoi(selector); err == nil && index >= 0 && index < len(n.items) {
			return n.items[index], nil
		}
		return nil, nil
	}
	key, wanted = strings.TrimSpace(key), strings.Trim(strings.TrimSpace(wanted), `"'`)
	found := n.index(key)[loosely(wanted)]
	if len(found) > 1 && key != "" {
		exact := slices.DeleteFunc(slices.Clone(found), func(item *node) bool { return item.textAt(key) != wanted })
		if len(exact) > 0 {
			found = exact
		}
	}
	switch {
	case len(found) == 0:
		return nil, nil
	case key == "":
		return &node{value: jsontext.Value("true")}, nil
	case len(found) > 1:
		return nil, fmt.Errorf("more than one item has %s", selector)
	default:
		return found[0], nil
	}
}

// loosely keeps an item from being missed, without a word, for its case, spaces or Unicode form.
func loosely(text string) string { return strings.ToLower(strings.TrimSpace(norm.NFKC.String(text))) }

func (n *node) index(key string) map[string][]*node {
	if n.byKey[key] == nil {
		n.byKey[key] = map[string][]*node{}
		for _, item := range n.items {
			written := loosely(item.textAt(key))
			n.byKey[key][written] = append(n.byKey[key][written], item)
		}
	}
	return n.byKey[key]
}

// textAt takes the empty key for the node itself. It is empty where the key leads nowhere.
func (n *node) textAt(key string) string {
	value, _ := n.follow(strings.TrimSuffix("."+key, "."))
	return cmp.Or(text(value), string(value))
}
