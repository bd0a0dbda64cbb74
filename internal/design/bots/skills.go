package bots

import (
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// This file finds what a bot must plan: the groups of timed actions that hold fights, make items or train
// several skills. The best use of such a group lies many steps ahead, where payback does not look.

// noteSkills finds the tables of levels over something that actions gain and nothing costs.
func (s *survey) noteSkills() {
	gained, gates := make([]bool, len(s.entries)), make([]bool, len(s.entries))
	for i := range s.entries {
		for gain := range s.entries[i].Gains() {
			gained[gain.Of.Index] = gained[gain.Of.Index] || s.entries[i].Kind == registry.Action
		}
		s.entries[i].Requires.Readings(func(node *formula.Expr) { gates[node.Reading.Index] = true })
	}
	for i := range s.entries {
		e := &s.entries[i]
		if len(e.Steps) == 0 || !gates[i] && !mayShow(e) {
			continue
		}
		e.Formula.Readings(func(node *formula.Expr) {
			if q := node.Reading.Index; gained[q] && !s.facts[q].priced {
				s.skills, s.facts[q].trains = appendNew(s.skills, i), true
			}
		})
	}
}

func mayShow(value *registry.Entry) bool {
	if value.Visible == nil {
		return false
	}
	visible, fixed := value.Visible.Expr.Fixed()
	return !fixed || !visible.IsZero()
}

// notePlannedGroups marks the groups that are planned, and all that they make.
func (s *survey) notePlannedGroups() {
	var groups []string
	for i := range s.entries {
		if e := &s.entries[i]; e.Group != "" {
			s.groups[e.Group] = append(s.groups[e.Group], i)
			if len(s.groups[e.Group]) == 1 {
				groups = append(groups, e.Group)
			}
		}
	}
	for _, group := range groups {
		var made []int
		for _, action := range s.groups[group] {
			made = appendNew(made, s.madeBy(action)...)
		}
		if !s.needsPlanning(s.groups[group], made) {
			continue
		}
		s.plannedGroups = append(s.plannedGroups, group)
		for _, q := range made {
			s.facts[q].planned = true
		}
	}
}

func (s *survey) needsPlanning(actions, made []int) bool {
	trained, items := 0, false
	for _, q := range made {
		items = items || s.entries[q].Form == registry.Item
		if s.facts[q].trains {
			trained++
		}
	}
	return slices.ContainsFunc(actions, func(action int) bool { return s.entries[action].IsFight() }) || len(actions) > 1 && (items || trained > 1)
}

// madeBy is broughtBy with what a fight brings on the way to its end.
func (s *survey) madeBy(action int) []int {
	made := s.broughtBy(action)
	for _, foe := range s.foesOf(action) {
		made = appendNew(made, s.broughtBy(foe)...)
		made = appendNew(made, s.perDamage...)
	}
	return made
}

// noteHelpers lists for each recipe the entries whose effects bear on it.
func (s *survey) noteHelpers() {
	owners := make([][]int, len(s.entries))
	s.eachTarget(func(owner int, on registry.Target, _ *registry.Effect) {
		owners[on.Entry.Index] = appendNew(owners[on.Entry.Index], owner)
	})
	for i := range s.facts {
		s.facts[i].owners = owners[i]
	}
	for i := range s.recipes {
		r := &s.recipes[i]
		read := []int{r.entry}
		if s.entries[r.entry].IsFight() {
			read = appendNew(append(read, s.strike, s.foeStrike, s.health), s.foesOf(r.entry)...)
		}
		for next := 0; next < len(read) && r.group != none; next++ {
			r.helpers = appendNew(r.helpers, owners[read[next]]...)
			for _, f := range s.entries[read[next]].Formulas() {
				f.Readings(func(node *formula.Expr) {
					if s.entries[node.Reading.Index].Kind == registry.Value {
						read = appendNew(read, node.Reading.Index)
					}
				})
			}
		}
		for _, helper := range r.helpers {
			s.facts[helper].helps, s.facts[helper].hiddenEffect = append(s.facts[helper].helps, i), true
		}
	}
}
