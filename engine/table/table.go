// Package table runs a game that several players sit down to, by rules that are
// data in the registry. It holds their stakes in escrow. It is pure.
package table
