package session

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/internal/webapp"
)

// inFolderWithPrograms gives each dialect a file that prints a cell's size, a quotient, and whether it sees a word of NEON's.
func inFolderWithPrograms(t *testing.T) {
	const probe = "1 cells .  -7 2 / .  [defined] Rect .\n"
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.fs": probe, "a.nf": probe, "a.txt": probe, "wide.fs": "1 cells 4 = [if] missing [then]", "narrow.nf": "1 cells 8 = [if] missing [then]",
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// printedBy runs a program and then some lines at the prompt, and returns the output.
func printedBy(t *testing.T, program webapp.Program, lines ...string) string {
	var r runner
	defer r.close()
	p := player.New(player.Options{Size: sizeOf(program)})
	if err := r.start(p, program); err != nil {
		t.Fatal(err)
	}
	if err := r.run(t.Context(), program.Steps); err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		if err := r.line(t.Context(), line); err != nil {
			t.Fatal(err)
		}
	}
	page, _ := p.Join() // there is room for the first
	message, err := page.Next(t.Context())
	var update struct{ Output struct{ Items []byte } }
	if err != nil || json.Unmarshal(message, &update) != nil {
		t.Fatalf("the update %s, %v", message, err)
	}
	return string(update.Output.Items)
}

func including(names ...string) (program webapp.Program) {
	for _, name := range names {
		program.Steps = append(program.Steps, webapp.Step{File: name})
	}
	return program
}

func TestTheFirstSourceGivesACellItsWidth(t *testing.T) {
	inFolderWithPrograms(t)
	narrowed := including("a.fs")
	narrowed.CellBits = 32
	for _, c := range []struct {
		program webapp.Program
		lines   []string
		want    string
	}{
		{including("a.fs", "a.nf"), nil, "8 -4 0 8 -3 -1 "},
		{including("a.nf", "a.fs"), nil, "4 -3 -1 4 -4 0 "},
		{including("a.txt"), nil, "4 -3 -1 "},
		{narrowed, nil, "4 -4 0 "},
		{webapp.Program{Steps: []webapp.Step{{Code: `\ none`}, {Code: "include a.fs"}}}, nil, "8 -4 0 "},
		{including("a.fs"), []string{"include a.txt"}, "\n8 -3 -1 "},
		{including(), []string{"include a.fs"}, "\n8 -4 0 "},
		{including(), []string{"", `\ first`, `s" a.fs" included`, "include a.nf"}, "\n8 -3 -1 "},
		{including(), []string{"include a.nf"}, "\n4 -3 -1 "},
		{including(), []string{": kept 7 ;", "include a.fs kept ."}, "NEON came first. For 64, open the file and press Run.\x1b[0m\n4 -4 0 7 "},
	} {
		if got := printedBy(t, c.program, c.lines...); !strings.Contains(got, c.want) {
			t.Errorf("%v and then %q printed %q, want %q in that", c.program.Steps, c.lines, got, c.want)
		}
	}
}

func TestACheckHasTheWidthOfARun(t *testing.T) {
	inFolderWithPrograms(t)
	for _, name := range []string{"wide.fs", "narrow.nf"} {
		if marks := check(t.Context(), including(name)); len(marks) > 0 {
			t.Errorf("%s: %v", name, marks)
		}
	}
}
