package core

// In a browser even untouched memory counts against the page, and a phone allows a page little.
const (
	stackBits      = 18
	dictionarySize = 1 << 17

	// MaxNesting is how deep calls through words in Go may nest. Go's calls are on the browser's own small stack.
	MaxNesting = 600
)
