package check

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/effect"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// silencer, anywhere in a definition's comments, keeps the checker from it. Being a comment, it suits any Forth.
const silencer = "no-check"

// maxRemark is how much of a backslash comment is searched for an effect.
const maxRemark = 256

// A declaration is what a word's comments say of its effect. The readings count a method's receiver.
type declaration struct {
	effect.Comment
	text     string
	silenced bool
}

func hasSilencer(definition string) bool {
	return strings.Contains(definition, silencer) && slices.ContainsFunc(strings.Fields(definition), func(token string) bool {
		return strings.TrimRight(token, ":,.;)") == silencer
	})
}

// receivers returns 1 for a method, whose first local is the receiver.
func receivers(w *dict.Word) int {
	if w.Is(dict.Method) {
		return 1
	}
	return 0
}

func (c *Checker) declarationOf(w *dict.Word) declaration {
	d, known := c.declarations[w]
	if !known {
		d = c.readDeclaration(w, c.wide)
		c.declarations[w] = d
	}
	return d
}

// Declares returns a word's stack comment if that says what it takes, and whether that is nothing.
func (c *Checker) Declares(w *dict.Word) (comment string, takesNothing bool) {
	d := c.declarationOf(w)
	if d.Readings == nil {
		return "", false
	}
	return d.text, !slices.ContainsFunc(d.Readings, func(e code.Effect) bool { return e.In+e.FIn > receivers(w) })
}

func (c *Checker) readDeclaration(w *dict.Word, wide effect.Wide) (d declaration) {
	if w.Text.Start.Line == nil || w.Kind != dict.Colon && w.Kind != dict.Deferred {
		return d
	}
	definition := w.Text.Text()
	if hasSilencer(definition) {
		return declaration{Comment: effect.Comment{Varies: true}, silenced: true}
	}
	text, remark := w.Text.Comments()
	remark = remark[:min(len(remark), maxRemark)]
	if first, rest, more := strings.Cut(definition, w.Text.Start.Text()); text == "" && more {
		rest, next, _ := strings.Cut(rest, "\n")
		rest = strings.TrimSpace(rest)
		if rest == "" || strings.HasPrefix(rest, `\ `) {
			text, _ = source.LeadingGroup(next)
		}
		remark += " " + first
	}
	d = declaration{Comment: effect.ReadWide(text, wide), text: text}
	if d.Readings == nil && strings.Contains(remark, "--") { // an effect after a backslash is too free in form to be held against anyone
		d.Varies = d.Varies || effect.ReadComment("( "+strings.NewReplacer("(", " ", ")", " ", `\`, " ").Replace(remark)+" )").Varies
	}
	d.Varies = d.Varies || strings.HasPrefix(remark, "or (") // a second effect
	// The words that a does> makes often take a command, with as many arguments as that needs.
	d.Varies = d.Varies || d.Readings == nil && w.Is(dict.DoesAction)
	// The comment of an immediate word mostly tells what the code that it compiles will do.
	if w.Immediate {
		return declaration{Comment: effect.Comment{Varies: d.Varies}}
	}
	// A comment may or may not list the address that does> gives, or the receiver of another object system's method.
	hiddenInput := w.Is(dict.DoesAction) || w.Is(dict.MayBeMethod) && !w.Is(dict.Method) && !c.isDeferredTo(w)
	for i, e := range d.Readings {
		d.Readings[i].In += receivers(w)
		if hiddenInput {
			e.In++
			d.Readings = append(d.Readings, e)
		}
	}
	return d
}

// isDeferredTo reports whether a deferred word has a word as its action.
func (c *Checker) isDeferredTo(w *dict.Word) bool {
	if c.actions == nil {
		c.actions = map[*dict.Word]bool{}
		for deferred := range c.Words.Newest {
			if deferred.Kind == dict.Deferred {
				c.actions[c.Words.ActionOf(deferred)] = true
			}
		}
	}
	return c.actions[w]
}

// allows reports whether a reading fits code that takes so much and changes the depths so.
// Where floats are not declared apart, any item may be one, and they may be left out.
func (d declaration) allows(need, change effect.Depths) bool {
	return slices.ContainsFunc(d.Readings, func(e code.Effect) bool {
		data := change.Data == e.Out-e.In && need.Data <= e.In
		if d.Floats {
			return data && change.Float == e.FOut-e.FIn && need.Float <= e.FIn
		}
		return data && change.Float <= 0 ||
			change.Data+change.Float == e.Out+e.FOut-e.In-e.FIn && need.Data+need.Float <= e.In+e.FIn
	})
}

// inputs returns how much is on the stacks when the word begins: by the likeliest reading that gives its code enough,
// or else by the likeliest of all, or by the code if there is none.
func (d declaration) inputs(need effect.Depths) effect.Depths {
	if d.Readings == nil || need.Float > 0 && !d.Floats {
		return need
	}
	e := d.Readings[max(0, slices.IndexFunc(d.Readings, func(e code.Effect) bool { return e.In >= need.Data && e.FIn >= need.Float }))]
	return effect.Depths{Data: e.In, Float: e.FIn}
}

// trust returns what the comment of a word says, for one whose code cannot be followed. That must be plain, and the
// word must not be handed a token, since then the effect is the token's.
func (c *Checker) trust(w *dict.Word, d declaration) effect.Summary {
	takes, _, _ := strings.Cut(source.Fold(d.text), "--")
	documented := c.Words.BuiltIn(w.Index) && (w.List == nil || w.List.ID != dict.Private)
	if d.Readings == nil || len(d.Readings) > 1 && !documented || strings.Contains(takes, "xt") {
		return effect.Summary{}
	}
	if w.Kind == dict.Colon && !documented && (!followable(w) || c.prepare(w, effect.Summary{}).runsAnything) {
		return effect.Summary{}
	}
	return effect.Exactly(d.Readings[0])
}

// hostSummary returns the effect of a word written in Go. One that is immediate declares what its code will do, not itself.
func (c *Checker) hostSummary(w *dict.Word) effect.Summary {
	switch {
	case w.Immediate || w.Is(dict.Compiles):
		return effect.Summary{}
	case w.Is(dict.NeverReturns):
		return effect.Summary{Known: true}
	}
	return effect.Declared(w.Effect)
}
