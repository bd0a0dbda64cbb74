package view

// Look is how the game is to be shown now. It has only the tabs, sections and themes that apply, and names no entry.
// A picture, sound, font or style sheet is a URL, relative to the server's.
type Look struct {
	// OwnButton says that only an entry whose look has a `button` can be the big button.
	OwnButton bool      `json:"ownButton,omitzero"`
	Tabs      []LookTab `json:"tabs,omitempty"`
	// Themes has the ids of those that hold. Colors, Backdrop, Banner and Music include what they change.
	Themes []string `json:"themes,omitempty"`
	// Colors are by name, each as #rrggbb.
	Colors    map[string]string `json:"colors,omitempty"`
	Backdrop  string            `json:"backdrop,omitempty"`
	Banner    string            `json:"banner,omitempty"`
	Music     string            `json:"music,omitempty"`
	Icon      string            `json:"icon,omitempty"`
	Font      string            `json:"font,omitempty"`
	TitleFont string            `json:"titleFont,omitempty"`
	Style     string            `json:"style,omitempty"`
	// Sounds are by event: act, buy, win, unlock, refuse or turn.
	Sounds map[string]string `json:"sounds,omitempty"`
}

// LookTab is one of the game's own tabs.
type LookTab struct {
	ID       string        `json:"id"`
	Name     string        `json:"name"`
	Picture  string        `json:"picture,omitempty"`
	Sections []LookSection `json:"sections"`
}

// LookSection is a group of entries. The one section of a tab that declares none has no ID or Name.
type LookSection struct {
	// Number is what its entries have as their `section`.
	Number      int    `json:"number"`
	ID          string `json:"id,omitempty"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	// Layout is list, grid or tree.
	Layout string `json:"layout"`
	Folded bool   `json:"folded,omitzero"`
}

// EntryLook is what a look says of one entry. Its numbers count from 1.
type EntryLook struct {
	Picture string `json:"picture,omitempty"`
	Sound   string `json:"sound,omitempty"`
	// Section is where it is shown, and Place orders it there. While the look has no such section, it is not shown.
	Section int `json:"section,omitzero"`
	Place   int `json:"place,omitzero"`
	// Parents has the `order` of each entry that it follows in a tree.
	Parents []int `json:"parents,omitempty"`
	// The available action with the lowest Button is the big button, and the resource with the lowest Leads is shown largest.
	Button int `json:"button,omitzero"`
	Leads  int `json:"leads,omitzero"`
}

// Language is one in which a game can be played.
type Language struct {
	// Code is a BCP 47 tag, such as "de" or "pt-BR".
	Code string `json:"code"`
	// Page is the URL of the built-in page's words in it.
	Page string `json:"page,omitempty"`
	// Edition changes whenever a translation of the game's texts does.
	Edition string `json:"edition,omitempty"`
}
