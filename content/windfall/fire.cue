package windfall

// The fire, and what is left. Which answers are open was settled long ago.
resources: nearness: {name: "The fire", description: "It has come {floor(nearness)}% of the way.", picture: "art/fire.svg", cap: 100, visible: _fire}

actions: stand: {
	name:        "Stand"
	description: "It is what you do."
	picture:     "art/fire.svg"
	requires:    "\(_fire) && nearness < 100"
	duration:    "8s"
	gain: nearness: 25
}

achievements: {
	for at, line in {
		"25": "Deer come down the road, in daylight, among the carts."
		"50": "The wren leaves. You had not known that you would feel the weight go."
		"75": "The mill wheel is turning, and burning, and turning."
	} {
		"fire\(at)": {name: "The fire comes on", layer: "run", visible: false, when: "nearness >= \(at)", say: line}
	}
}

questions: last: {
	name:        "It is at the wall."
	description: "You have one night's water in you, and {seedling} seedlings in the long grass."
	picture:     "art/fire.svg"
	when:        "\(_fire) && nearness >= 100"
	answers: {
		[_]: {visible: true, sets: {chapter: 5, water: 0}}
		endure: {
			name:        "Draw on the cold river"
			description: "Save yourself. It needs a root that went through the stone."
			requires:    "times(through) > 0"
			takes: seedling: "seedling"
			say: "The forgotten root remembers. You stand streaming in the fire all night, and in the morning you are the only green thing for nine miles. People will walk a long way to sit under you. You will never tell them about the seedlings."
		}
		give: {
			name:        "Send it all down the threads"
			description: "Save the seedlings. It needs a friend underground."
			requires:    "times(share) > 0"
			say:         "*All of it?* say the threads. All of it. You burn quickly, being dry. In April {seedling} small trees come into leaf around a black stump, and the threads tell them who you were."
		}
		trust: {
			name:        "Wait for Odile"
			description: "It needs someone who built you a fence, and was given a bough."
			requires:    "times(sweet) > 0 && times(graft) > 0"
			takes: seedling: "floor(seedling / 2)"
			say: "She has a house of her own to save. She comes anyway, with two buckets and three grandchildren. You lose your north side and half the young ones. Afterwards she mends the fence. It is still terrible."
		}
		fall: {
			name:        "Drop the last pear"
			description: "Anyone can do this."
			takes: seedling: "seedling"
			say: "It rolls down the lane, ahead of the fire, and into the ditch. Ash settles over it. It is dark for a long time. Then it is dark and *wet*."
		}
	}
}

// Endings outlast the tree, and each makes the next life quicker.
_endings: {
	endure: {name: "The lone tree", picture: "art/ring.svg"}
	give: {name: "The orchard", picture: "art/seedling.svg"}
	trust: {name: "The terrible fence", picture: "art/girl.svg"}
	fall: {name: "Windfall", picture: "art/pear.svg"}
}
for answer, ending in _endings {
	achievements: "\(answer)Ending": ending & {
		description: "One of four endings. Each that you have seen makes roots, leaves and boughs half again as quick."
		tags:        "ending"
		when:        "times(\(answer)) > 0"
		visible:     _after
		effects: [{on: ["rootlet", "leaf", "bough"], mul: 1.5}]
	}
}

actions: again: {
	name:        "Be a pip again"
	description: "Another wall, another life. Only the endings are kept."
	picture:     "art/pip.svg"
	requires:    _after
	resets:      "run"
}
