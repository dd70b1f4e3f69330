//go:build !js

package core

const (
	stackBits      = 20
	dictionarySize = 1 << 22

	// MaxNesting is how deep calls through words in Go may nest.
	MaxNesting = 20_000
)
