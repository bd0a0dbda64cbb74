package game

id:   "syntax"
name: "syntax"

resources: gold: {cap = 5} // error: expected
