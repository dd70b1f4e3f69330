package core

// In a browser even untouched memory counts against the page, and a phone allows a page little.
const (
	stackBits      = 18
	dictionarySize = 1 << 17
)
