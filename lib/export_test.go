package lib

import (
	"slices"
	"strings"
)

// Names reports whether looking a name up would load a file of the library.
func Names(file, name string) bool {
	return slices.Contains(slices.Collect(libraryFile(strings.TrimPrefix(file, "lib/")).names), name)
}
