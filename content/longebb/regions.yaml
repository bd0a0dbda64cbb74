# From the harbour down. The last of each region's foes waits at the end of its dungeon.
- name: The Strand
  wood: Driftwood
  fish: Blenny
  meal: Blenny on a stick
  metal: Tin
  weed: Bladderwrack
  hide: Sailcloth
  gem: Sea glass
  curios: [Clay pipe, Doll's arm]
  foes: [Sandhopper, Indignant gull, Pier crab]
  dungeon: Under the Pier
  relic: {name: Turnstile penny, does: "10% more luck.", effect: {on: luck, add: 0.1}}
  tonic: {name: Wrack tea, does: "15% more pace", effect: {on: pace, add: 0.15}}
  cleared: Behind the last pile a line of wet footprints leads away from the land. They have too many toes.
- name: The Flats
  wood: Bog oak
  fish: Dab
  meal: Dab in butter
  metal: Copper
  weed: Samphire
  hide: Eelskin
  gem: Amber
  curios: [Lost wedding ring, Surveyor's boot]
  foes: [Lugworm, Mud lurker, Eel dowager]
  dungeon: The Eel Traps
  relic: {name: Dowager's tooth, does: "4 more damage.", effect: {on: might, add: 4}}
  tonic: {name: Samphire bitters, does: "25% more aim", effect: {on: aim, mul: 1.25}}
  cleared: The eels were not guarding the traps. They were hiding in them, from something further out.
- name: Kelpwood
  wood: Kelpstem
  fish: Wrasse
  meal: Wrasse parcel
  metal: Bronze
  weed: Dulse
  hide: Dogfish
  gem: Agate
  curios: [Glass float, Otter's favourite stone]
  foes: [Walking urchin, Strangleweed, Holdfast]
  dungeon: The Tangle
  relic: {name: Knot that ties itself, does: "8% more pace.", effect: {on: pace, add: 0.08}}
  tonic: {name: Dulse stout, does: "25% more guard", effect: {on: guard, mul: 1.25}}
  cleared: Every frond in the forest has fallen the same way, like hair towards a drain.
- name: The Dry Reef
  wood: Fanwood
  fish: Bream
  meal: Salt-baked bream
  metal: Iron
  weed: Sea lavender
  hide: Rayskin
  gem: Red coral
  curios: [Singing conch, Diver's lead shoe]
  foes: [Boxer shrimp, Stonefish, Moray bishop]
  dungeon: The White Chapel
  relic: {name: Coral mitre, does: "30 more health.", effect: {on: health.cap, add: 30}}
  tonic: {name: Lavender water, does: "50% more luck", effect: {on: luck, add: 0.5}}
  cleared: On the altar lies one link of a chain. It is as long as a rowing boat, and somebody has been pulling it.
- name: Wreckfield
  wood: Teak
  fish: Ling
  meal: Ling pie
  metal: Gunmetal
  weed: Bilge moss
  hide: Oilskin
  gem: Garnet
  curios: [Ship in a bottle, Unposted letter]
  foes: [Shipworm, Figurehead, The Purser]
  dungeon: The Flagship
  relic: {name: Purser's loupe, does: "40% more luck.", effect: {on: luck, add: 0.4}}
  tonic: {name: Bilge grog, does: "20% more damage", effect: {on: might, mul: 1.2}}
  cleared: "The last page of the log says: Anchor fouled on something. Captain has ordered all hands to heave."
- name: Old Harrowmouth
  wood: Pew elm
  fish: Conger
  meal: Conger stew
  metal: Bellmetal
  weed: Belfry fern
  hide: Velvet
  gem: Pearl
  curios: [Key to no door, Stopped clock]
  foes: [Barnacled bailiff, Lamplighter, The Drowned Mayor]
  dungeon: The Guildhall
  relic: {name: Chain of office, does: "20% more guard.", effect: {on: guard, mul: 1.2}}
  tonic: {name: Fern cordial, does: "30% more pace", effect: {on: pace, add: 0.3}}
  cleared: The Mayor asks you, quite politely, to put the sea back. They had only just got used to it.
- name: The Smokers
  wood: Charwood
  fish: Grenadier
  meal: Smoked grenadier
  metal: Cobalt
  weed: Tubeworm plume
  hide: Snailscale
  gem: Fire opal
  curios: [Fallen star, Length of telegraph cable]
  foes: [Woolly crab, Cinder eel, The Stoker]
  dungeon: The Boiler Room
  relic: {name: Coal that stays lit, does: "15% more damage.", effect: {on: might, mul: 1.15}}
  tonic: {name: Plume brandy, does: "blows that come 15% sooner", effect: {on: swing, mul: 0.85}}
  cleared: From here you can hear it, a long way down. It is the sound of the end of a bath.
- name: The Trench
  wood: Whalebone
  fish: Lanternfish
  meal: Glowing chowder
  metal: Deepsilver
  weed: Ghost lily
  hide: Squidhide
  gem: Night pearl
  curios: [The first raindrop, Map of somewhere lower]
  foes: [Gulper, Pale angler, The Thirst]
  dungeon: The Plughole
  relic: {name: Spare plug, does: "25% more pace.", effect: {on: pace, add: 0.25}}
  tonic: {name: Lily milk, does: "100% more luck", effect: {on: luck, add: 1}}
  cleared: You roll the plug back into its hole and stamp on it. A puddle forms around your boots. It will take the sea some years to fill, and it is a long walk home, uphill, with the tide behind you.
