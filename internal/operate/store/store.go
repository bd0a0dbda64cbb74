// Package store names all that a database must do to serve and run a game.
// Each consumer declares its own part, and the packages below implement the whole.
package store

import (
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/operate/importer"
)

// Store is held to its contract by the package storetest.
type Store interface {
	host.Store
	admin.Store
	importer.Store
	ranking.Store
}
