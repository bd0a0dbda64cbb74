package registry

// IsMilestone reports whether the entry is an achievement, an upgrade or an action that resets. The statistics follow players' progress by these.
func (e *Entry) IsMilestone() bool {
	return e.Kind == Achievement || e.Kind == Upgrade || e.Kind == Action && e.Resets.ID != ""
}
