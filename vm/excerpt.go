package vm

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// An excerpt is the source of a definition. Its comments are read only when help asks.
type excerpt struct {
	start code.Place   // the defining word and the name
	above *code.Line   // the line before, which may describe it
	more  []*code.Line // the lines after the first
	end   int32        // the offset in the last line where the definition closed, or 0 if it had nothing to close
}

func (m *Machine) startExcerpt() excerpt {
	if s := m.reader.source; s != nil {
		return excerpt{start: s.token, above: s.above}
	}
	return excerpt{}
}

// extendExcerpts adds a new line of a source to the definitions that are open in it.
func (m *Machine) extendExcerpts(s *source, line *code.Line) {
	for _, o := range m.compiler.open {
		if o.source == s || o.source != nil && o.source.Prompt && s.Prompt {
			o.word.text.more = append(o.word.text.more, line)
		}
	}
}

func (m *Machine) endExcerpt(w *word) {
	if s := m.reader.source; s != nil && s.token.Line == w.text.lastLine() {
		w.text.end = s.token.End
	}
}

func (x *excerpt) lastLine() *code.Line {
	if len(x.more) > 0 {
		return x.more[len(x.more)-1]
	}
	return x.start.Line
}

// documentation returns a word's stack effect and description: those it was declared with, or else the stack
// comment after its name, and the backslash comment on that line, alone on the next, or alone on the one before.
func (w *word) documentation() (effect, doc string) {
	if w.doc != "" || w.text.start.Line == nil {
		return w.effect, w.doc
	}
	x := &w.text
	rest := x.start.Line.Text[x.start.End:]
	for {
		group, after := leadingGroup(rest)
		if group == "" {
			break
		}
		// A stack comment says more than the locals that follow it.
		if rest = after; effect == "" || group[0] == '(' {
			effect = strings.TrimSpace(effect + " " + withoutScratchLocals(group))
		}
	}
	if comment := trailingComment(rest); comment != "" {
		doc = comment
	} else if len(x.more) > 0 && commentLine(x.more[0]) != "" {
		doc = commentLine(x.more[0])
	} else {
		doc = commentLine(x.above)
	}
	if w.kind == synonymWord && effect == "" {
		var inherited string
		if effect, inherited = w.target.documentation(); doc == "" {
			doc = inherited
		}
	}
	if effect == "" {
		effect = w.impliedEffect()
	}
	return effect, doc
}

// withoutScratchLocals leaves out of a declaration of locals those that are no part of the stack effect.
func withoutScratchLocals(group string) string {
	items := strings.Fields(group)
	from := slices.IndexFunc(items, func(item string) bool { return item == `\` || item == "|" })
	to := slices.Index(items, "--")
	if to < 0 {
		to = len(items) - 1
	}
	if group[0] == '(' || from < 0 || from > to {
		return group
	}
	return strings.Join(slices.Delete(items, from, to), " ")
}

// leadingGroup splits off a ( ... ) or { ... } at the start of text.
func leadingGroup(text string) (group, rest string) {
	text = strings.TrimSpace(text)
	for _, pair := range [][2]string{{"( ", ")"}, {"{ ", "}"}, {"{: ", ":}"}} {
		if end := strings.Index(text, pair[1]); end >= 0 && strings.HasPrefix(text, pair[0]) {
			end += len(pair[1])
			return strings.Join(strings.Fields(text[:end]), " "), text[end:]
		}
	}
	return "", text
}

// trailingComment returns what follows the first backslash that is not another word's operand.
func trailingComment(text string) string {
	tokens := strings.Fields(text)
	for i, token := range tokens {
		if token == `\` && (i == 0 || !slices.Contains([]string{"postpone", "[char]", "char"}, fold(tokens[i-1]))) {
			return strings.Join(tokens[i+1:], " ")
		}
	}
	return ""
}

func commentLine(line *code.Line) string {
	if line == nil {
		return ""
	}
	if comment, ok := strings.CutPrefix(strings.TrimSpace(line.Text), `\ `); ok {
		return strings.TrimSpace(comment)
	}
	return ""
}

func (w *word) impliedEffect() string {
	switch instrs := len(w.routineOrEmpty().Instrs); {
	case w.effect != "":
		return w.effect
	case w.kind == floatValueWord, w.kind == constantWord && w.routine.Instrs[0].Op == code.FLit:
		return "( F: -- r )"
	case w.kind == doubleValueWord, w.kind == constantWord && instrs == 3:
		return "( -- x1 x2 )"
	case w.kind == constantWord, w.kind == valueWord:
		return "( -- x )"
	case w.kind == createdWord && instrs == 2:
		return "( -- addr )"
	}
	return ""
}

func (w *word) routineOrEmpty() *code.Routine {
	if w.routine == nil {
		return new(code.Routine)
	}
	return w.routine
}

// source returns the text of a definition, without the others that share its first and last lines.
// One that had nothing to close, such as a constant's, is its whole line.
func (x *excerpt) source() string {
	first := x.start.Line.Text
	if x.end == 0 {
		return strings.TrimSpace(first) + "\n"
	}
	lines := []string{first}
	for _, line := range x.more {
		lines = append(lines, line.Text)
	}
	last := &lines[len(lines)-1]
	if rest := fold(strings.TrimSpace((*last)[x.end:])); !strings.HasPrefix(rest, `\ `) && !strings.HasPrefix(rest, "immediate") {
		*last = (*last)[:x.end]
	}
	indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	lines[0] = lines[0][x.start.Start:]
	var text strings.Builder
	if comment := commentLine(x.above); comment != "" && int(x.start.Start) == len(indent) {
		text.WriteString(`\ ` + comment + "\n")
	}
	for _, line := range lines {
		text.WriteString(strings.TrimRight(strings.TrimPrefix(line, indent), " \t") + "\n")
	}
	return text.String()
}

// wasGenerated reports whether one token both began a routine and ended it, as a word that defines words does.
func (x *excerpt) wasGenerated(r *code.Routine) bool {
	last := r.Places[len(r.Places)-1]
	return last.Line == x.start.Line && last.Start == x.start.Start
}
