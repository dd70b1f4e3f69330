package lib_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

func TestAnUnderflowIsBlamedOnTheCallThatLacksAnArgument(t *testing.T) {
	const area = ": area ( w h -- n )  * ;\n"
	for source, want := range map[string]string{
		area + "3 area": "2 area: stack underflow: area takes ( w h -- n )",
		area + ": floor ( -- n )  3 area ;\nfloor":       "2 area: stack underflow: area takes ( w h -- n )",
		area + ": box ( w h d -- n )  area * ;\n1 2 box": "3 box: stack underflow: box takes ( w h d -- n )",
		": sq ( n -- n )  * ;\n3 sq":                     "1 *: stack underflow",
		": half { n -- n }  n 2/ ;\nhalf":                "2 half: stack underflow: half takes",
		": root ( F: r -- r )  fsqrt ;\nroot":            "2 root: floating-point stack underflow: root takes",
		": ratio ( a b -- n )  / ;\n1 0 ratio":           "1 /: division by zero",
	} {
		system, err := lib.New(lib.Options{})
		if err != nil {
			t.Fatal(err)
		}
		thrown, failed := errors.AsType[*vm.Error](system.Evaluate(t.Context(), "input", source))
		if system.Close(); !failed {
			t.Fatalf("%q did not fail", source)
		}
		blamed := thrown.Blamed()
		_, token, _ := blamed[0].Position.Text()
		if got := fmt.Sprintf("%d %s: %s", blamed[0].Position.Line, token, blamed[0].Message); len(blamed) > 1 || !strings.HasPrefix(got, want) {
			t.Errorf("%q: the first of %d is %q, want %q", source, len(blamed), got, want)
		}
	}
}
