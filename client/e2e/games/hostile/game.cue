// Every text here would do harm if the page took it for markup.
package hostile

_attack: "<img src=x onerror=\"document.title='taken'\"></b><script>document.title='taken'</script>"
_long:   "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
_texts: {description: _attack + _long, meta: icon: _attack}

id:   "hostile"
name: "</title>" + _attack
layers: ["run"]

resources: constructor: _texts & {name: "Gold " + _attack, cap: 1000}
resources: toString: {name: _long, layer: "forever", meta: "no object"}
values: valueOf: _texts & {name: "\u202eValue " + _attack, formula: 1, visible: true}
settings: dial: _texts & {name: "Dial " + _attack, max: 5}
actions: tap: _texts & {name: "Tap " + _attack, gain: constructor: 5, starts: ["glow"]}
actions: wipe: _texts & {name: "Wipe " + _attack, resets: "run", gain: toString: 1}
buffs: glow: _texts & {name: "Glow " + _attack, duration: "1h", effects: [{on: "maker", mul: 2}]}
generators: maker: _texts & {name: "Maker " + _attack, cost: constructor: 5, produces: constructor: 1}
upgrades: better: {name: "Better " + _long, meta: icon: 7, cost: constructor: 900}
automations: buyer: _texts & {name: "Buyer " + _attack, when: "better", every: "1m", buy: "maker"}
achievements: first: _texts & {name: "First " + _attack, when: "maker >= 1"}
