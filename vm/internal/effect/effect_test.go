package effect

import (
	"fmt"
	"testing"

	"github.com/neonforth/neonforth/vm/internal/code"
)

func (s Summary) text() string {
	if !s.Known {
		return "unknown"
	}
	text := fmt.Sprint("takes ", s.Need)
	for _, o := range s.Outcomes {
		text += fmt.Sprint(", changes ", o.Depths)
	}
	return text
}

func TestRoutines(t *testing.T) {
	const self, questionDup, goWord = 1, 2, 3
	type in = code.Instr
	var (
		dup, drop, add, exit = in{Op: code.Pick}, in{Op: code.Drop}, in{Op: code.Add}, in{Op: code.Exit}
		lit                  = func(n int32) in { return in{Op: code.Lit, A: n} }
		unless               = func(to int32) in { return in{Op: code.ZBranch, A: to} }
		call                 = func(word int32) in { return in{Op: code.Call, A: word} }
	)
	for name, c := range map[string]struct {
		instrs []in
		want   string
	}{
		"straight":             {[]in{add, {Op: code.FAdd}, exit}, "takes {2 2}, changes {-1 -1}"},
		"paths that disagree":  {[]in{unless(2), lit(1), exit}, "takes {1 0}, changes {-1 0}, changes {0 0}"},
		"?dup if":              {[]in{call(questionDup), unless(3), drop, exit}, "takes {1 0}, changes {-1 0}"},
		"?dup 0= if":           {[]in{call(questionDup), lit(0), {Op: code.Eq}, unless(5), lit(7), exit}, "takes {1 0}, changes {0 0}"},
		"a loop that grows":    {[]in{lit(1), {Op: code.Depth}, unless(0), exit}, "unknown"},
		"a sure throw":         {[]in{unless(4), lit(5), lit(-1), {Op: code.Throw}, exit}, "takes {1 0}, changes {-1 0}"},
		"a throw of anything":  {[]in{{Op: code.Throw}, exit}, "takes {1 0}, changes {-1 0}"},
		"constant pick":        {[]in{lit(3), {Op: code.PickN}, exit}, "takes {4 0}, changes {1 0}"},
		"roll hides the top":   {[]in{lit(0), lit(1), {Op: code.RollN}, unless(5), drop, exit}, "takes {1 0}, changes {0 0}, changes {-1 0}"},
		"execute":              {[]in{{Op: code.Execute}, exit}, "unknown"},
		"a word written in Go": {[]in{call(goWord), exit}, "takes {3 0}, changes {-3 1}"},
		"recursion":            {[]in{dup, unless(5), dup, call(self), add, exit}, "takes {1 0}, changes {0 0}"},
		"recursion that grows": {[]in{dup, unless(4), dup, call(self), exit}, "unknown"},
		"endless recursion":    {[]in{call(self), exit}, "takes {0 0}"},
	} {
		routines := map[int32]*code.Routine{self: {Instrs: c.instrs}, questionDup: {Instrs: []in{dup, unless(3), dup, exit}}}
		book := Book{
			Routines: func(word int32) *code.Routine { return routines[word] },
			Declared: func(int32) Summary { return Declared("( d n -- ) ( F: -- r )") },
		}
		if got := book.Of(self).text(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestStackComments(t *testing.T) {
	for comment, want := range map[string]string{
		"( -- )":                          "takes {0 0}, changes {0 0}",
		"( ud1 addr len -- ud2 )":         "takes {4 0}, changes {-2 0}",
		`( n "a name" -- x )`:             "takes {1 0}, changes {0 0}",
		"( F: r1 r2 -- r3 )":              "takes {0 2}, changes {0 -1}",
		"( x -- ) ( R: -- x )":            "takes {1 0}, changes {-1 0}",
		"( addr len -- 0 | xt 1 )":        "unknown",
		"( i*x addr len -- j*x )":         "unknown",
		"( xu ... x0 u -- ... x0 xu )":    "unknown",
		"( a remark, which is no effect)": "unknown",
		"":                                "unknown",
	} {
		if got := Declared(comment).text(); got != want {
			t.Errorf("%s: got %s, want %s", comment, got, want)
		}
	}
}
