// Package minerloop holds Miner Loop, the game that the server offers when it is given no other.
package minerloop

import _ "embed" // for Registry

//go:generate go run ../../tools/contentc build . -o registry.json

// Registry is the built game, for registry.Decode.
//
//go:embed registry.json
var Registry []byte
