// Package symbols is the index of what each piece of a program's source means: the words, methods, ivars and locals
// with their definitions and uses, and the comments, strings and numbers. It has no parser. It is told of each token
// as the text interpreter reads it, and of the text that the token's word parses. describe.go fills in the rest at the end.
package symbols

import (
	"slices"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/kernel"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

// Roughly what Go spends on a symbol, and on a use or any other small record, with the copies that the host gets.
const (
	symbolCost = 600
	recordCost = 128
)

// A Symbol is something that the source can name. inside.Symbol describes the fields.
type Symbol struct {
	Name, Kind, Effect, Doc string
	Place, From, To         code.Place
	Owner, Class            *Symbol
	Uses                    []code.Place

	word *dict.Word
}

// An Index learns what each piece of the source means, as it is read for the first time.
type Index struct {
	kernel.Parts
	all     []*Symbol
	words   map[*dict.Word]*Symbol
	members map[member]*Symbol
	roles   map[*dict.Word]dict.Role // of what each built-in word parses
	held    int                      // bytes of the memory account
	owed    int                      // to it
	line    *code.Line               // the latest that was paid for

	// The token being interpreted, if it is to be noted: what it has parsed, and the method that it has bound.
	reading   *Reading
	outermost Reading
}

// A member is a name that is no word: a local of a word, an ivar of a class's word, a selector, or with no name a kind of text.
type member struct {
	owner      *Symbol
	kind, name string
}

// A Reading is the interpretation of one token.
type Reading struct {
	outer, inner *Reading // inner is kept for the next token, to spare the collector
	noted        bool
	token        string
	place        code.Place
	word         *dict.Word
	symbol       *Symbol // of the word, which may forget itself
	local        *Symbol
	method       *dict.Word
	words        int32 // how many there were before it
	locals       int
	pieces       []piece
	settled      []code.Place // the pieces, or the token, that have a meaning already
}

func (r *Reading) nested() *Reading {
	if r.inner == nil {
		r.inner = new(Reading)
	}
	return r.inner
}

// inResults reports whether a piece of a list of locals lies from its -- up to its closer.
func (r *Reading) inResults(p piece) bool {
	dashes := slices.IndexFunc(r.pieces, func(p piece) bool { return p.Text() == "--" })
	return dashes >= 0 && !p.Precedes(r.pieces[dashes].Place) && p != r.pieces[len(r.pieces)-1]
}

// A piece is a name, if the delimiter is a space, or else some text that a word has parsed.
type piece struct {
	code.Place
	delimiter byte
}

// New returns an empty one.
func New(r kernel.Parts) *Index {
	return &Index{Parts: r, words: map[*dict.Word]*Symbol{}, members: map[member]*Symbol{}, roles: map[*dict.Word]dict.Role{}}
}

// afford charges for a record, and reports whether it may be kept. The index leaves most of the memory to the program.
func (x *Index) afford(n int) bool {
	if x.held+n > x.Memory.Size()/4 || !x.Memory.Hold(n) {
		return false
	}
	x.held += n
	return true
}

// affordPlace is afford for a use of some text, and for whatever that may come to stand for.
func (x *Index) affordPlace(place code.Place) bool {
	cost := recordCost + x.owed
	if place.Line != x.line {
		cost += recordCost + len(place.Line.Text)
	}
	if !x.afford(cost) {
		return false
	}
	x.line, x.owed = place.Line, 0
	return true
}

// add keeps a symbol, which the next place pays for.
func (x *Index) add(s *Symbol) *Symbol {
	x.all, x.owed = append(x.all, s), x.owed+symbolCost
	return s
}

func (x *Index) ofWord(w *dict.Word) *Symbol {
	if x.words[w] == nil {
		x.words[w] = x.add(&Symbol{word: w})
	}
	return x.words[w]
}

// declare adds a member, in place of any older one of its name.
func (x *Index) declare(owner *Symbol, kind, name string) *Symbol {
	s := x.add(&Symbol{Name: name, Kind: kind, Owner: owner})
	x.members[member{owner, kind, source.Fold(name)}] = s
	return s
}

func (x *Index) ofText(kind, name string) *Symbol {
	if s := x.members[member{nil, kind, source.Fold(name)}]; s != nil {
		return s
	}
	return x.declare(nil, kind, name)
}

func (x *Index) local(name string) *Symbol {
	if d := x.Compiler.Current; d != nil && x.Compiler.Compiling() && d.Local(name) != nil {
		return x.members[member{x.ofWord(d.Part), "local", source.Fold(name)}]
	}
	return nil
}

func (s *Symbol) use(place code.Place) { s.Uses = append(s.Uses, place) }

// Parsed is told of each piece that the reader parses. One that is only looked at comes twice.
func (x *Index) Parsed(place code.Place, delimiter byte) {
	r := x.reading
	if r != nil && r.noted && place.Line != nil && place.Start < place.End && !place.Line.Incidental && place.Line.File == r.place.Line.File &&
		(r.pieces == nil || r.pieces[len(r.pieces)-1].Precedes(place)) && x.affordPlace(place) {
		r.pieces = append(r.pieces, piece{place, delimiter})
	}
}

// Begin is told of a token that is about to be interpreted. It is noted only if this is its first reading.
func (x *Index) Begin(token string, fresh bool) *Reading {
	r := &x.outermost
	if x.reading != nil {
		r = x.reading.nested()
	}
	*r = Reading{inner: r.inner, outer: x.reading, token: token, place: x.Reader.Token(), words: x.Words.Count()}
	r.noted = fresh && token != "" && x.affordPlace(r.place)
	if o := r.outer; o != nil && o.pieces != nil && o.pieces[len(o.pieces)-1].Place == r.place {
		o.pieces[len(o.pieces)-1].delimiter = 0 // it speaks for itself
	}
	x.reading = r
	if r.noted {
		r.word, r.local = x.Compiler.Find(token), x.local(token)
		if r.word != nil {
			r.symbol = x.ofWord(r.word)
		}
		if d := x.Compiler.Current; d != nil {
			r.locals = len(d.Locals)
		}
	}
	return r
}

// End is told that the token has been interpreted, or has failed.
func (x *Index) End(r *Reading, failed bool) {
	x.reading = r.outer
	if !r.noted {
		return
	}
	var role dict.Role
	if r.word != nil && r.local == nil {
		role = x.roleOf(r.word)
	}
	switch {
	case slices.Contains(r.settled, r.place):
	case r.local != nil:
		r.local.use(r.place)
	case r.method != nil:
		x.ofWord(r.method).use(r.place)
	case role == dict.Comment:
		x.ofText("comment", "").use(r.place)
	case r.symbol != nil:
		r.symbol.use(r.place)
	case len(r.token) > 1 && strings.HasSuffix(r.token, ":") && x.Compiler.SeesNeon():
		x.ofText("selector", r.token).use(r.place)
	case !failed:
		x.ofText("number", "").use(r.place)
	}
	from := x.Reader.Current
	for i, p := range r.pieces {
		if unread := p.Line == from.Line && p.Start >= int32(x.Memory.Fetch64(space.In)); !unread && !slices.Contains(r.settled, p.Place) {
			x.explain(r, role, p, i == 0)
		}
	}
}

// roleOf believes only the built-in words, since a program's comments follow no convention.
func (x *Index) roleOf(w *dict.Word) dict.Role {
	w = w.Resolved()
	role, known := x.roles[w]
	if !known && x.Words.BuiltIn(w.Index) {
		role = w.Operand().Role
		x.roles[w] = role
	}
	return role
}

// explain notes the meaning of a piece that a token has parsed, given the role of its word's operand.
func (x *Index) explain(r *Reading, role dict.Role, p piece, first bool) {
	skipped := r.word.Is(dict.OpensCondition) && !(first && role == dict.AnyName)
	switch text := p.Text(); {
	case p.delimiter == 0:
	case role == dict.Comment || skipped || role != dict.String && (p.delimiter == '\n' || p.delimiter == ')'):
		x.ofText("comment", "").use(p.Place)
	case p.delimiter != ' ' || role == dict.FileName || role == dict.Character:
		x.ofText("string", "").use(p.Place)
	case x.defines(r, p.Place):
	case role == dict.Locals && r.inResults(p):
		x.ofText("comment", "").use(p.Place)
	case role == dict.Locals:
		r.symbol.use(p.Place)
	case role == dict.Digits:
		x.ofText("number", "").use(p.Place)
	case x.local(text) != nil:
		x.local(text).use(p.Place)
	case x.Compiler.Find(text) != nil:
		x.ofWord(x.Compiler.Find(text)).use(p.Place)
	}
}

// defines notes a name as that of a word, a method or a local that the token has made, and reports whether it is.
func (x *Index) defines(r *Reading, name code.Place) bool {
	text := name.Text()
	if d := x.Compiler.Current; d != nil && len(d.Locals) > r.locals && d.Local(text) != nil {
		if old := x.members[member{x.ofWord(d.Part), "local", source.Fold(text)}]; old == nil || old.Place.Precedes(r.place) {
			x.declare(x.ofWord(d.Part), "local", text).Place = name
			return true
		}
	}
	for i := r.words; i < x.Words.Count(); i++ {
		w := x.Words.At(i)
		_, selector, _ := strings.Cut(w.Label(), " ")
		if (w.Name == text || selector == text) && w.Text.Start.Line == r.place.Line && x.ofWord(w).Place.Line == nil {
			x.ofWord(w).Place = name
			return true
		}
	}
	return false
}

// NoteName is told that part of the token just parsed names a word.
func (x *Index) NoteName(name string, w *dict.Word) {
	r, place := x.reading, x.Reader.Current.LastName
	if at := int32(strings.LastIndex(place.Text(), name)); at >= 0 && r != nil && r.noted && !place.Line.Incidental {
		r.settled = append(r.settled, place)
		x.ofWord(w).use(code.Place{Line: place.Line, Start: place.Start + at, End: place.Start + at + int32(len(name))})
	}
}

// NoteMethod is told of a method that a send is bound to.
func (x *Index) NoteMethod(selector string, method *dict.Word) {
	if r := x.reading; r != nil && r.token == selector && !x.Reader.Library {
		r.method = method
	}
}

// NoteIvarOf is told that the name just parsed is an ivar that a class has or inherits, or is now given.
func (x *Index) NoteIvarOf(owner, class *dict.Class) {
	r, place := x.reading, x.Reader.Current.LastName
	if !x.Reader.Library {
		if r == nil || !r.noted || x.Reader.Current.Line.Incidental || !x.affordPlace(place) {
			return
		}
		r.settled = append(r.settled, place)
	}
	for c := owner; c != nil; c = c.Parent {
		if ivar := x.members[member{x.ofWord(c.Word), "ivar", source.Fold(place.Text())}]; ivar != nil && x.Compiler.Compiling() {
			if !x.Reader.Library {
				ivar.use(place)
			}
			return
		}
	}
	ivar := x.declare(x.ofWord(owner.Word), "ivar", place.Text())
	_, ivar.Doc, _ = strings.Cut(place.Line.Text[place.End:], ` \ `)
	if !x.Reader.Library {
		ivar.Place = place
	}
	if class != nil {
		ivar.Class = x.ofWord(class.Word)
	}
}
