//go:build !js

package core

const (
	stackBits      = 20
	dictionarySize = 1 << 22
)
