package skim

import (
	"strings"
	"testing"
)

func TestIncludes(t *testing.T) {
	for text, want := range map[string]string{
		`include a  s" b c" required  needs d  need e  // f`:            "a,b c,d,e,f",
		"\\ include a\n( include b\n) (* (* *) include c *) include d":  "d",
		"\\g include a\n#! include b\n\\\\\\\ninclude c":                "",
		`warning" include a" .( include b) s\" \" include c" include d`: "d",
		`' include a  char ( include b  variable include c`:             "b",
		`: x { include a } include b  postpone ; s" c" included ;`:      "c",
		`: ctrl ;  ctrl include a`:                                      "a",
	} {
		var files []string
		for _, w := range Words(text) {
			if w.File != "" {
				files = append(files, w.File)
			}
		}
		if got := strings.Join(files, ","); got != want {
			t.Errorf("%s\nincludes %q, want %q", text, got, want)
		}
	}
}

func TestOpen(t *testing.T) {
	for line, open := range map[string]bool{
		": a": true, ":is a": true, ":a a": true, ":a a ;a": false, ": a ['] ;": true, ": a ' ;": false, ": a addr ;": false,
		": a : ;": false, ":class A :m a: ;m": true, ":class A ;class": false,
	} {
		var r Reader
		r.Line(line)
		if r.Open() != open {
			t.Errorf("after %s, open is %v", line, !open)
		}
	}
}
