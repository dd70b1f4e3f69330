//go:build !js

package core

const (
	stackSize      = 1 << 20
	dictionarySize = 1 << 22
)
