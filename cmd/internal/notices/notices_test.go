package notices

import (
	"strings"
	"testing"
)

// Windows takes in every module that another system does, and one more.
func TestEachLibraryInTheCommandHasItsNotice(t *testing.T) {
	libraries, err := GoLibraries("github.com/neonforth/neonforth/cmd/neonforth", "windows", "amd64")
	if err != nil {
		t.Fatal(err)
	}
	text, err := Text("neonforth", libraries)
	if err != nil {
		t.Fatal(err)
	}
	wanted := []string{"==== github.com/charmbracelet/x/windows: ", "Bigelow & Holmes", "copyright © <year> The FreeType", "The Go Authors"}
	for _, library := range libraries[1:] { // some packagers leave Go's own out of its folder
		wanted = append(wanted, "==== "+library.Name+": ")
	}
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if libraries[0].Name != "Go" || strings.Contains(text, "creack/pty") {
		t.Errorf("the libraries are %v", libraries)
	}
}
