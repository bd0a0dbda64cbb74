package game

import "example.com/elsewhere" // error: can import only

id:   "imports"
name: "imports"

resources: elsewhere.resources
