package vm

import (
	"path/filepath"
	"strings"
)

// A Dialect is a way to read source. Zero stands for that of the calling source.
type Dialect int

const (
	// Neon source sees the word list neon, divides toward zero, and a definition's own name recurses.
	Neon Dialect = iota + 1
	// Standard source is Forth 2012 as Gforth reads it: it sees Gforth's words, and divides downward.
	Standard
)

// DialectOf returns the dialect that a file's name implies, or zero.
func DialectOf(name string) Dialect {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".nf":
		return Neon
	case ".fs", ".fth", ".4th", ".f", ".fr", ".frt", ".forth":
		return Standard
	}
	return 0
}

// CellBits returns the width of a cell for a program that begins in the dialect.
func (d Dialect) CellBits() int {
	if d == Standard {
		return 64
	}
	return 32
}
