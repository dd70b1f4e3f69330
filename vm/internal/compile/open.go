package compile

import (
	"slices"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// Open notes that a word, such as a class, is incomplete until Shut. Meanwhile its source is kept.
// If an error or the end of the source comes first, the word is forgotten; closer is what was missing.
func (c *Compiler) Open(w *dict.Word, closer string) {
	if len(c.open) == maxOpen {
		c.faults.Throwf(fault.Nesting, "definitions are nested too deeply: the limit is %d", maxOpen)
	}
	o := opening{word: w, closer: closer}
	if s := c.reader.Current; s != nil {
		o.source, o.prompt = s.Serial, s.Prompt
	}
	c.open = append(c.open, o)
}

// Shut ends what Open began.
func (c *Compiler) Shut(w *dict.Word) {
	w.Text.End(c.reader.Token())
	c.open = slices.DeleteFunc(c.open, func(o opening) bool { return o.word == w })
}

// Unfinished reports whether a definition or a class is open.
func (c *Compiler) Unfinished() bool { return len(c.open) > 0 }

func (c *Compiler) extendExcerpts(line *code.Line) {
	s := c.reader.Current
	for _, o := range c.open {
		if o.source == s.Serial || o.prompt && s.Prompt {
			c.words.Keep(line)
			o.word.Text.Extend(line)
		}
	}
}

// requireFinished throws if the source that has just ended left something open.
func (c *Compiler) requireFinished(s *source.Source) {
	for _, o := range slices.Backward(c.open) {
		if o.source == s.Serial {
			s.Token = o.word.Text.Start
			c.faults.Throwf(fault.EndOfFile, "%s is not finished: %s is missing", o.word.Label(), o.closer)
		}
	}
}

// Abandon forgets the open words whose index is at least from.
func (c *Compiler) Abandon(from int32) {
	if i := slices.IndexFunc(c.open, func(o opening) bool { return o.word.Index >= from }); i >= 0 {
		c.words.Forget(c.open[i].word)
	}
}

// Forgotten drops the definitions whose words have gone.
func (c *Compiler) Forgotten() {
	c.open = slices.DeleteFunc(c.open, func(o opening) bool { return !c.words.Defined(o.word) })
	for c.Current != nil && !c.words.Defined(c.Current.Word) {
		c.leave()
	}
}

// Innermost returns the definition or class that was opened last, with the word that would close it; or nil.
func (c *Compiler) Innermost() (w *dict.Word, closer string) {
	if len(c.open) == 0 {
		return nil, ""
	}
	return c.open[len(c.open)-1].word, c.open[len(c.open)-1].closer
}

// OpenInSource reports whether the current source has opened the innermost.
func (c *Compiler) OpenInSource() bool {
	return len(c.open) > 0 && c.open[len(c.open)-1].source == c.reader.Current.Serial
}

// Replace puts a call in place of all that has been compiled of a definition, so that it can be ended whatever it lacks.
func (c *Compiler) Replace(with *dict.Word) {
	d := c.Need()
	d.control, d.Part.Routine.Instrs, d.Part.Routine.Places = nil, nil, nil
	c.Compile(with.Call())
}
