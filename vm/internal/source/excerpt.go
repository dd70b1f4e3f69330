package source

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
)

// An Excerpt is the source of a definition. Its comments are read only when help asks.
type Excerpt struct {
	Start code.Place   // the defining word and the name
	above *code.Line   // the line before, which may describe it
	more  []*code.Line // the lines after the first
	end   int32        // the offset in the last line where the definition closed, or 0 if it had nothing to close
}

// StartExcerpt begins an excerpt at the token being interpreted.
func (r *Reader) StartExcerpt() Excerpt {
	if s := r.Current; s != nil {
		return Excerpt{Start: s.Token, above: s.above}
	}
	return Excerpt{}
}

// Lines returns the first line and the one above it. Either may be nil.
func (x *Excerpt) Lines() (first, above *code.Line) { return x.Start.Line, x.above }

// Extend adds a line to a definition that is still open.
func (x *Excerpt) Extend(line *code.Line) { x.more = append(x.more, line) }

// End notes the token that closes the definition.
func (x *Excerpt) End(closer code.Place) {
	last := x.Start.Line
	if len(x.more) > 0 {
		last = x.more[len(x.more)-1]
	}
	if closer.Line == last {
		x.end = closer.End
	}
}

// Closer returns the place just past the word that closed the definition, or just past its name if it had nothing to close.
func (x *Excerpt) Closer() code.Place {
	if x.end == 0 {
		return code.Place{Line: x.Start.Line, Start: x.Start.End, End: x.Start.End}
	} else if len(x.more) == 0 {
		return code.Place{Line: x.Start.Line, Start: x.end, End: x.end}
	}
	return code.Place{Line: x.more[len(x.more)-1], Start: x.end, End: x.end}
}

// Comments returns the stack comment after the name, and the backslash comment on that line,
// alone on the next, or alone on the one before.
func (x *Excerpt) Comments() (effect, doc string) {
	rest := x.Start.Line.Text[x.Start.End:x.reach()]
	for {
		group, after := LeadingGroup(rest)
		if group == "" {
			break
		}
		// A stack comment says more than the locals that follow it.
		if rest = after; effect == "" || group[0] == '(' {
			effect = strings.TrimSpace(effect + " " + withoutScratchLocals(group))
		}
	}
	if comment := trailingComment(rest); comment != "" {
		return effect, comment
	} else if len(x.more) > 0 && commentLine(x.more[0]) != "" {
		return effect, commentLine(x.more[0])
	}
	return effect, commentLine(x.above)
}

// maxTail is how far past a definition its line is read, so that many on one line do not take quadratic time.
const maxTail = 400

// reach returns how much of the first line may be about the definition.
func (x *Excerpt) reach() int {
	if len(x.more) > 0 {
		return len(x.Start.Line.Text)
	}
	return min(len(x.Start.Line.Text), int(x.Closer().End)+maxTail)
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

// LeadingGroup splits off a ( ... ) or { ... } at the start of text.
func LeadingGroup(text string) (group, rest string) {
	text = strings.TrimSpace(text)
	for _, pair := range [][2]string{{"( ", ")"}, {"{ ", "}"}, {"{: ", ":}"}} {
		if !strings.HasPrefix(text, pair[0]) {
			continue
		}
		if end := strings.Index(text, pair[1]); end >= 0 {
			end += len(pair[1])
			return strings.Join(strings.Fields(text[:end]), " "), text[end:]
		}
	}
	return "", text
}

// trailingComment returns what follows the first backslash that is not another word's operand.
func trailingComment(text string) string {
	if !strings.Contains(text, `\`) {
		return ""
	}
	tokens := strings.Fields(text)
	for i, token := range tokens {
		if token == `\` && (i == 0 || !slices.Contains([]string{"postpone", "[char]", "char"}, Fold(tokens[i-1]))) {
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

// Text returns the text of a definition, without the others that share its first and last lines.
// One that had nothing to close, such as a constant's, is its whole line.
func (x *Excerpt) Text() string {
	first := x.Start.Line.Text[:x.reach()]
	if x.end == 0 {
		return strings.TrimSpace(first[max(0, x.Start.Start-maxTail):]) + "\n"
	}
	lines := []string{first}
	for _, line := range x.more {
		lines = append(lines, line.Text)
	}
	last := &lines[len(lines)-1]
	if rest := Fold(Shorten(strings.TrimSpace((*last)[x.end:]))); !strings.HasPrefix(rest, `\ `) && !strings.HasPrefix(rest, "immediate") {
		*last = (*last)[:x.end]
	}
	indent := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	lines[0] = lines[0][x.Start.Start:]
	var text strings.Builder
	if comment := commentLine(x.above); comment != "" && int(x.Start.Start) == len(indent) {
		text.WriteString(`\ ` + comment + "\n")
	}
	for _, line := range lines {
		text.WriteString(strings.TrimRight(strings.TrimPrefix(line, indent), " \t") + "\n")
	}
	return text.String()
}

// WasGenerated reports whether one token both began a routine and ended it, as a word that defines words does.
func (x *Excerpt) WasGenerated(r *code.Routine) bool {
	last := r.Places[len(r.Places)-1]
	return last.Line == x.Start.Line && last.Start == x.Start.Start
}
