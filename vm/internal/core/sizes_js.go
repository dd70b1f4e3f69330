package core

// In a browser even untouched memory counts against the page, and a phone allows a page little.
const (
	stackSize      = 1 << 18
	dictionarySize = 1 << 17
)
