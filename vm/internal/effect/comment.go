package effect

import (
	"slices"
	"strings"
	"unicode"

	"github.com/neonforth/neonforth/vm/internal/code"
)

const maxReadings = 64

// A Comment is what stack comments such as ( d "name" -- addr len ) ( F: r -- ) or { a b -- c } declare.
type Comment struct {
	// Readings are the effects that the writer may have meant, the likeliest first: str may be one cell or two,
	// and r a cell or a float. There are none if nothing is declared, or if the effect varies.
	Readings []code.Effect
	// Varies says that there are alternatives or a run of items, as with |, ... and i*x, or prose that cannot be counted.
	Varies bool
	// Floats says that floats are declared apart, after F:.
	Floats bool
}

// Declared returns the summary of the likeliest reading of a comment.
func Declared(comment string) Summary {
	if c := ReadComment(comment); c.Readings != nil {
		return Exactly(c.Readings[0])
	}
	return Summary{}
}

// Exactly returns the summary of a word that always has one effect.
func Exactly(e code.Effect) Summary {
	return Summary{Known: true, Need: Depths{e.In, e.FIn}, Outcomes: []State{{Depths: Depths{e.Out - e.In, e.FOut - e.FIn}}}}
}

// ReadComment reads the groups at the start of a text. Several for the data stack are taken as alternatives.
func ReadComment(text string) Comment { return ReadWide(text, nil) }

// Wide reports whether a name of the writer's own, which would count as one cell, may also be two.
type Wide func(name string) bool

// ReadWide is ReadComment for a program that has values of two cells. Wide may be nil.
func ReadWide(text string, wide Wide) (c Comment) {
	var data, floats []code.Effect
	for {
		opener, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
		closer := map[string]string{"(": ")", "{": "}", "{:": ":}"}[opener]
		if closer == "" {
			break
		}
		group, after, _ := strings.Cut(rest, closer)
		text = after
		if strings.Count(group, `"`)%2 == 1 && strings.HasPrefix(after, `"`) { // as in ( "text)" -- )
			rest, text, _ = strings.Cut(after, closer)
			group += rest
		}
		g := readGroup(group, opener != "(", wide)
		c.Floats = c.Floats || g.floats
		switch {
		case g.varies || len(data) > maxReadings:
			return Comment{Varies: true}
		case g.onlyFloats:
			floats = append(floats, g.readings...)
		default:
			if data != nil && opener == "(" { // the second may be for the float stack, with no F:
				data = append(data, sums(data, asFloats(g.readings))...)
			}
			data = append(data, g.readings...)
		}
	}
	switch {
	case floats == nil:
		c.Readings = data
	case data == nil:
		c.Readings = floats
	default:
		c.Readings = sums(data, floats)
	}
	return c
}

func asFloats(readings []code.Effect) (floats []code.Effect) {
	for _, e := range readings {
		floats = append(floats, code.Effect{FIn: e.In + e.FIn, FOut: e.Out + e.FOut})
	}
	return floats
}

// A group is one pair of brackets.
type group struct {
	readings                   []code.Effect
	varies, floats, onlyFloats bool
	wide                       Wide
}

func readGroup(text string, locals bool, wide Wide) (g group) {
	g.wide = wide
	tokens := splitItems(text)
	dashes := slices.IndexFunc(tokens, isDashes)
	if dashes < 0 {
		return group{varies: !locals && (strings.Contains(text, "--") || strings.Contains(text, "->") || strings.Contains(text, "=>") || slices.Contains(tokens, "-f-") ||
			slices.Contains(tokens, "-") && (slices.Contains(tokens, "|") || strings.EqualFold(tokens[0], "f:")))}
	} else if strings.Count(text, " -- ") > 1 { // two effects, however the quotes pair up
		return group{varies: true}
	}
	in, out := tokens[:dashes], tokens[dashes+1:]
	if remark := remarkIn(out); remark >= 0 {
		if slices.ContainsFunc(out[remark:], isDashes) {
			return group{varies: true}
		}
		out = out[:remark]
	}
	if len(in) > 0 && !locals && strings.HasSuffix(in[0], ":") {
		switch strings.ToLower(in[0]) {
		case "r:":
			return group{}
		case "c:": // the control-flow stack may be the data stack
			return group{varies: strings.Contains(text, "-sys")}
		case "s:", "d:":
		case "f:":
			g.floats, g.onlyFloats = true, true
		default:
			return group{varies: true}
		}
		in = in[1:]
	}
	inputs := g.side(in, true, locals)
	g.readings = combine(slices.Concat(inputs, g.side(out, false, locals)))
	// A comma or a semicolon on a result may part it from the next, or from a description.
	if last := slices.IndexFunc(out, func(t string) bool { return strings.ContainsAny(t[len(t)-1:], ",;") }); last >= 0 && last < len(out)-1 {
		g.readings = append(g.readings, combine(slices.Concat(inputs, g.side(out[:last+1], false, locals)))...)
	}
	if g.varies || len(g.readings) > maxReadings {
		return group{varies: true}
	}
	return g
}

// remarkIn returns where the results end and a description begins, or -1. After an = that must be a sentence, and no formula.
func remarkIn(results []string) int {
	for i, t := range results {
		sentence := i+2 < len(results) && len(results[i+1]) > 2 && !strings.ContainsFunc(results[i+1], func(c rune) bool { return !unicode.IsLetter(c) })
		if t == ";" || t == "," || t == ":" || t == `\` || t == "=" && sentence {
			return i
		}
	}
	return -1
}

func isDashes(token string) bool {
	return len(token) > 1 && strings.Trim(token, "-") == "" || token == "-->"
}

// splitItems splits at white space that is not between quotes.
func splitItems(text string) []string {
	quoted, paired := false, strings.Count(text, `"`)%2 == 0
	return strings.FieldsFunc(text, func(c rune) bool {
		quoted = quoted != (c == '"' && paired)
		return !quoted && (c <= ' ' || c == '\u00a0')
	})
}

// An item is a name in a comment. Those of one family, such as d1 and d2, are read alike.
type item struct {
	family string
	sizes  []Depths
	input  bool
}

func (g *group) side(names []string, input, locals bool) (items []item) {
	var forced []Depths
	if g.onlyFloats {
		forced = []Depths{{Float: 1}}
	}
	for i, name := range names {
		name = strings.ToLower(name)
		switch {
		case locals && input && strings.HasSuffix(name, "["): // a buffer, with its size
			g.varies = true
		case locals && (name == "f:" || name == "f^"):
			forced = []Depths{{Float: 1}}
		case locals && (name == "d:" || name == "d^"):
			forced = []Depths{{Data: 2}}
		case locals && among(" w: c: w^ c^ xt: ", name):
		case name == "f:" && !g.onlyFloats:
			forced, g.floats = []Depths{{Float: 1}}, true
		case !(locals && input) && (uncountable(name, i == 0 || i == len(names)-1) || endsRun(name, names[:i])):
			g.varies = true
		default:
			it := item{strings.TrimRight(name, "0123456789',;"), forced, input}
			if forced == nil && locals && input {
				it.sizes = []Depths{{Data: 1}}
			} else if forced == nil {
				it.sizes = sizesOf(name, it.family, input)
				if name == "d" && i > 0 && strings.EqualFold(names[i-1], "c") { // the next letter, and likely no double
					slices.Reverse(it.sizes)
				}
				if g.wide != nil && len(it.sizes) == 1 && it.sizes[0].Data == 1 && !isUsual(it.family) && g.wide(it.family) {
					it.sizes = append(it.sizes, Depths{Data: 2})
				}
			} else if !locals && isComplex(name) {
				it.sizes = []Depths{{Float: 1}, {Float: 2}}
			} else if !locals && among(" flag f n u addr char ior ", it.family) { // F: may be meant for the floats only
				it.sizes = []Depths{{Float: 1}, {Data: 1}}
			}
			items = append(items, it)
			if locals {
				forced = nil
			}
		}
	}
	return items
}

// uncountable reports whether a name stands for any number of items, or shows that the comment is a sentence or a formula.
func uncountable(name string, atEdge bool) bool {
	if name[0] == '"' {
		return false
	}
	count, kind, run := strings.Cut(name, "*")
	return run && (count == "" || kind == "" || count == "x" && kind != "x" && kind != "y" || kind == "x" && count != "x" || kind == "r" || len(kind) > 2 || len(count) > 2 && len(kind) == 1 || count == "i" || count == "j") ||
		strings.ContainsAny(name, "|…[]{}(") && !isIndexed(name) || strings.Contains(name, "..") || strings.HasSuffix(name, ":") ||
		strings.HasSuffix(name, "80") || strings.HasSuffix(name, "128") || strings.HasSuffix(name, "256") || // so many bits
		name[0] == '<' && len(name) > 2 && !strings.Contains(name, ">") || // as in <saved state>
		isDashes(name) || strings.Trim(name, "?") == "" && (len(name) > 1 || atEdge) ||
		among(` + - / = < > <= >= & ^ . ; , \ -> => or and if of the is in on with for when else etc mod nothing none args params `, name) &&
			!(atEdge && name == "in") && !(atEdge && name == "mod")
}

// endsRun reports whether a name is like the xn of x1 x2 xn.
func endsRun(name string, before []string) bool {
	stem, last := name[:len(name)-1], name[len(name)-1:]
	return stem != "" && strings.Contains("nkmu", last) && slices.ContainsFunc(before, func(earlier string) bool {
		return strings.EqualFold(earlier, stem+"1") || strings.EqualFold(earlier, stem+"0")
	})
}

// isUsual reports whether a name is one that every Forth programmer uses for a cell.
func isUsual(name string) bool {
	return len(name) < 2 || strings.Contains(name, "addr") || among(" adr len flag xt nt char ior wid fid +n ", name)
}

// among reports whether a name is in a list that has a space on both sides of each.
func among(list, name string) bool { return strings.Contains(list, " "+name+" ") }

// isComplex reports whether the name of a float may be that of a complex number, such as z, exp[z] or x+iy.
func isComplex(name string) bool {
	return strings.Contains(name, "z") || strings.Contains(name, "+i") || strings.Contains(name, "-i") || strings.Contains(name, "complex")
}

// isIndexed reports whether a name is like a[i].
func isIndexed(name string) bool {
	return strings.Index(name, "[") > 0 && strings.HasSuffix(name, "]") && !strings.Contains(name, "|")
}

// sizesOf returns what a name may stand for, the likeliest first.
func sizesOf(name, family string, input bool) []Depths {
	none, cell, pair, float := Depths{}, Depths{Data: 1}, Depths{Data: 2}, Depths{Float: 1}
	is := func(names string) bool { return among(" "+names+" ", family) }
	has := func(parts string) bool {
		for part := range strings.FieldsSeq(parts) {
			if strings.Contains(family, part) {
				return true
			}
		}
		return false
	}
	operand := name[:max(0, strings.IndexAny(name, "*+^123"))]
	switch {
	case operand != family && (operand == "z" || operand == "r" || operand == "d" || operand == "ud"): // a formula, such as d1+d2
		return append(sizesOf(operand, operand, input), cell)
	case strings.HasPrefix(name, "r:"): // on the return stack
		return []Depths{none, cell}
	case name[0] != '"' && strings.Count(strings.Trim(name, ","), ",") > 1:
		return []Depths{{Data: strings.Count(strings.Trim(name, ","), ",") + 1}, cell}
	case strings.HasPrefix(name, "sd."):
		return []Depths{pair}
	case strings.HasPrefix(name, "r.") || strings.HasPrefix(name, "f:"):
		return []Depths{float, cell}
	case name[0] == '"' && !input:
		return []Depths{pair, none, cell}
	case name[0] == '"':
		return []Depths{none, pair, cell}
	case len(name) > 2 && (name[0] == '<' && name[len(name)-1] == '>' || name[0] == '\'' && name[len(name)-1] == '\''):
		return []Depths{none, cell, pair}
	case is("ud xd +d") || strings.TrimLeft(name, "-0123456789") == ".":
		return []Depths{pair}
	case is("d") || strings.HasPrefix(name, "d-") || strings.HasPrefix(name, "ud-"):
		return []Depths{pair, cell}
	case is("r fx fy fz"):
		return []Depths{cell, float}
	case is("z"):
		return []Depths{cell, {Float: 2}}
	case has("-sys") || is("orig dest sys"):
		return []Depths{cell, none, pair}
	case input && (has(`name ccc parse " <`) || name[0] == '/' || is("word text")):
		return []Depths{cell, pair, none}
	case is("s sc sd fd ca cs du key msg buf xy pt pos") || strings.HasPrefix(name, "d") && !is("dx dy") || strings.HasPrefix(name, "ud") || strings.HasSuffix(name, "64") ||
		has("str $ name text txt path file line word message token buffer pair double point coord range span / , :"):
		return []Depths{cell, pair}
	}
	return []Depths{cell}
}

// combine returns the effect for each choice of sizes. It stops soon after there are too many.
func combine(items []item) []code.Effect {
	readings := []code.Effect{{}}
	for len(items) > 0 && len(readings) <= maxReadings {
		first := items[0]
		choices := make([]code.Effect, len(first.sizes))
		items = slices.DeleteFunc(items, func(it item) bool {
			if it.family != first.family || !slices.Equal(it.sizes, first.sizes) {
				return false
			}
			for i, size := range it.sizes {
				if e := &choices[i]; it.input {
					e.In, e.FIn = e.In+size.Data, e.FIn+size.Float
				} else {
					e.Out, e.FOut = e.Out+size.Data, e.FOut+size.Float
				}
			}
			return true
		})
		readings = sums(readings, choices)
	}
	return readings
}

// sums returns each different sum of one effect from as and one from bs.
func sums(as, bs []code.Effect) (all []code.Effect) {
	for _, a := range as {
		for _, b := range bs {
			if e := (code.Effect{In: a.In + b.In, Out: a.Out + b.Out, FIn: a.FIn + b.FIn, FOut: a.FOut + b.FOut}); !slices.Contains(all, e) {
				all = append(all, e)
			}
		}
	}
	return all
}
