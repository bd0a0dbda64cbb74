package game

id:   "credit"
name: "credit"

offline: credit: "if(away < 1h, away, away / 2)" // error: must not fall
