package schema

// A file in the game's folder, such as "art/ore.svg".
#File: string

// One word, or a list of them.
#Words: string | [...string]

// A colour as "#rrggbb" or "#rgb".
#Color: string

// What every entry may say of its look.
#EntryLook: {
	// Its picture: SVG, PNG, JPEG, GIF or WebP.
	picture?: #File
	// Is played when it is pressed, bought, won or begins: MP3, Ogg, WAV or M4A.
	sound?: #File
	// Words of your own, by which a tab or a section can hold it.
	tags?: #Words
}

#Look: {
	#Decor

	// The action that is the big button, or false for none. Of a list, the first that is available is.
	// Default: the first action that is free and instant, and that no tab holds.
	button?: #Words | false
	// The resource that is shown largest. Of a list, the first in view is. Default: what the big button earns.
	leads?: #Words
	// Your own tabs, in order. What none of them holds goes to the usual ones, which follow.
	tabs?: [string]: #Tab
	// Changes of colours, pictures and music that follow the game. Of those that hold, the later wins.
	themes?: [string]: #Theme
	// The picture beside the title, and in the browser's tab.
	icon?: #File
	// The font of all text: WOFF2, WOFF, TTF or OTF.
	font?: #File
	// The font of the title and the headings.
	titleFont?: #File
	// A style sheet, whose rules win over the page's own.
	style?: #File
	// What is played for entries that have no sound of their own.
	sounds?: #Sounds
}

// What a theme can change.
#Decor: {
	// Any of the page's colours. The others are made to suit.
	colors?: #Colors
	// A picture behind the whole page.
	backdrop?: #File
	// A wide picture above the tabs.
	banner?: #File
	// Is played in a loop, from the player's first press on.
	music?: #File
}

#Theme: {
	#Decor

	// While this holds, the theme applies.
	when!: #Condition
}

#Colors: {
	// The page. With this, the game is light or dark for all players.
	background?: #Color
	// Cards, dialogs and the tab bar.
	card?: #Color
	// Text.
	text?: #Color
	// Prices, gains and the open tab.
	accent?: #Color
	// The big button, and those that can be pressed.
	button?: #Color
	// Rates, and what is running.
	good?: #Color
	// What is short or lost.
	bad?: #Color
	// What is new, active effects, and the focus.
	highlight?: #Color
}

#Sounds: {
	// An action is pressed.
	act?: #File
	// Something is bought.
	buy?: #File
	// An achievement is won.
	win?: #File
	// Something new comes into play.
	unlock?: #File
	// A press is refused.
	refuse?: #File
	// It is the player's turn at a table.
	turn?: #File
}

// What a section has, and a tab without sections.
#Holder: {
	// What players see. Default: the id.
	name?: string
	// It is shown only while this holds. It is never shown while it has nothing in view.
	visible?: #Condition
	// Ids, tags, and kinds such as "upgrades", in the order shown. An id wins over a tag, and a tag over a kind.
	holds?: #Words
	// A grid shows small tiles. A tree also links each entry to those that it requires. Default: "list".
	layout?: "list" | "grid" | "tree"
}

// A tab has either `holds` or `sections`.
#Tab: {
	#Holder

	// Stands beside its name.
	picture?: #File
	// Its headed groups of entries, in order.
	sections?: [string]: #Section
}

#Section: {
	#Holder

	// A line under its heading. It may have *emphasis*.
	description?: string
	// It stays shut until the player opens it. Default: false.
	folded?: bool
}
