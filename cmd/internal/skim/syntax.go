package skim

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"
)

// syntaxFile is made from the words' declarations by a test in lib. The editors' grammars are made from it too.
//
//go:embed syntax.json
var syntaxFile []byte

// The syntax of a word is its roles, and what ends the text that it parses.
type syntax struct {
	roles     map[string]bool
	until     string
	immediate bool
}

// builtIn has the words of both languages that have any syntax, by their names in lower case.
var builtIn = sync.OnceValue(func() map[string]syntax {
	var groups []struct {
		Role, Until, Words string
		Immediate          bool
	}
	if err := json.Unmarshal(syntaxFile, &groups); err != nil {
		panic(err)
	}
	words := map[string]syntax{}
	for _, g := range groups {
		if g.Role == "keyword" {
			continue
		}
		for name := range strings.FieldsSeq(g.Words) {
			s := words[name]
			if s.roles == nil {
				s.roles = map[string]bool{}
			}
			s.roles[g.Role], s.immediate = true, g.Immediate
			if g.Until != "" {
				s.until = g.Until
			}
			words[name] = s
		}
	}
	return words
})

// keepsItsMeaning reports whether a program that defines a word of this name most likely wraps the built-in one, as with : or include.
func (s syntax) keepsItsMeaning() bool {
	return s.until != "" || s.roles["opens"] || s.roles["closes"] || s.roles["includes"] || s.roles["opens-condition"] || s.roles["closes-condition"]
}
