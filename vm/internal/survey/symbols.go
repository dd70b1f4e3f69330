package survey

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

// A Symbol is something that the source can name. The public vm.Symbol describes the fields.
type Symbol struct {
	Name, Kind, Effect, Doc string
	Place, From, To         code.Place
	Owner, Class            *Symbol
	Uses                    []code.Place

	word *dict.Word
}

// An index learns what each piece of the source means, as it is read for the first time.
type index struct {
	kernel.Rooms
	all     []*Symbol
	words   map[*dict.Word]*Symbol
	members map[member]*Symbol
	held    int        // bytes of the memory account
	owed    int        // to it
	line    *code.Line // the latest that was paid for

	// The token being interpreted, if it is to be noted: what it has parsed, and the method that it has bound.
	reading   *reading
	outermost reading
}

// A member is a name that is no word: a local of a word, an ivar of a class's word, a selector, or with no name a kind of text.
type member struct {
	owner      *Symbol
	kind, name string
}

type reading struct {
	outer, inner *reading // inner is kept for the next token, to spare the collector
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

func (r *reading) nested() *reading {
	if r.inner == nil {
		r.inner = new(reading)
	}
	return r.inner
}

// A piece is a name, if the delimiter is a space, or else some text that a word has parsed.
type piece struct {
	code.Place
	delimiter byte
}

func (x *index) start(r kernel.Rooms) {
	x.Rooms, x.words, x.members = r, map[*dict.Word]*Symbol{}, map[member]*Symbol{}
}

// afford charges for a record, and reports whether it may be kept. The index leaves most of the memory to the program.
func (x *index) afford(n int) bool {
	if x.held+n > x.Memory.Size()/4 || !x.Memory.Hold(n) {
		return false
	}
	x.held += n
	return true
}

// affordPlace is afford for a use of some text, and for whatever that may come to stand for.
func (x *index) affordPlace(place code.Place) bool {
	cost := recordCost + x.owed
	if place.Line != x.line {
		cost += recordCost + lengthOf(place.Line)
	}
	if !x.afford(cost) {
		return false
	}
	x.line, x.owed = place.Line, 0
	return true
}

// add keeps a symbol, which the next place pays for.
func (x *index) add(s *Symbol) *Symbol {
	x.all, x.owed = append(x.all, s), x.owed+symbolCost
	return s
}

func (x *index) ofWord(w *dict.Word) *Symbol {
	if x.words[w] == nil {
		x.words[w] = x.add(&Symbol{word: w})
	}
	return x.words[w]
}

// declare adds a member, in place of any older one of its name.
func (x *index) declare(owner *Symbol, kind, name string) *Symbol {
	s := x.add(&Symbol{Name: name, Kind: kind, Owner: owner})
	x.members[member{owner, kind, source.Fold(name)}] = s
	return s
}

func (x *index) ofText(kind, name string) *Symbol {
	if s := x.members[member{nil, kind, source.Fold(name)}]; s != nil {
		return s
	}
	return x.declare(nil, kind, name)
}

func (x *index) local(name string) *Symbol {
	if d := x.Compiler.Current; d != nil && x.Compiler.Compiling() && d.Local(name) != nil {
		return x.members[member{x.ofWord(d.Part), "local", source.Fold(name)}]
	}
	return nil
}

func (s *Symbol) use(place code.Place) { s.Uses = append(s.Uses, place) }

// parsed is told of each piece that the reader parses. One that is only looked at comes twice.
func (x *index) parsed(place code.Place, delimiter byte) {
	r := x.reading
	if r != nil && r.noted && place.Line != nil && place.Start < place.End && !place.Line.Incidental && place.Line.File == r.place.Line.File &&
		(r.pieces == nil || precedes(r.pieces[len(r.pieces)-1].Place, place)) && x.affordPlace(place) {
		r.pieces = append(r.pieces, piece{place, delimiter})
	}
}

func (x *index) begin(token string, fresh bool) *reading {
	r := &x.outermost
	if x.reading != nil {
		r = x.reading.nested()
	}
	*r = reading{inner: r.inner, outer: x.reading, token: token, place: x.Reader.Token(), words: x.Words.Count()}
	r.noted = fresh && token != "" && x.affordPlace(r.place)
	if o := r.outer; o != nil && o.pieces != nil && o.pieces[len(o.pieces)-1].Place == r.place {
		o.pieces[len(o.pieces)-1].delimiter = 0 // it speaks for itself
	}
	if x.reading = r; r.noted {
		if r.word, r.local = x.Compiler.Find(token), x.local(token); r.word != nil {
			r.symbol = x.ofWord(r.word)
		}
		if d := x.Compiler.Current; d != nil {
			r.locals = len(d.Locals)
		}
	}
	return r
}

func (x *index) end(r *reading, failed bool) {
	if x.reading = r.outer; !r.noted {
		return
	}
	name := ""
	if r.word != nil && r.local == nil {
		name = source.Fold(r.word.Resolved().Name)
	}
	switch {
	case slices.Contains(r.settled, r.place):
	case r.local != nil:
		r.local.use(r.place)
	case r.method != nil:
		x.ofWord(r.method).use(r.place)
	case name == "(" || name == `\` || name == "(*":
		x.ofText("comment", "").use(r.place)
	case r.symbol != nil:
		r.symbol.use(r.place)
	case len(r.token) > 1 && strings.HasSuffix(r.token, ":") && x.Compiler.SeesNeon():
		x.ofText("selector", r.token).use(r.place)
	case !failed:
		x.ofText("number", "").use(r.place)
	}
	from := x.Reader.Current
	for _, p := range r.pieces {
		if unread := p.Line == from.Line && p.Start >= int32(x.Memory.Fetch64(space.In)); !unread && !slices.Contains(r.settled, p.Place) {
			x.explain(r, name, p)
		}
	}
}

// explain notes the meaning of a piece that the word of a name has parsed.
func (x *index) explain(r *reading, parser string, p piece) {
	is := func(names string) bool { return parser != "" && strings.Contains(names, " "+parser+" ") }
	switch text := p.Text(); {
	case p.delimiter == 0:
	case p.delimiter == '\n' || p.delimiter == ')' && parser != ".(" || is(" (* [if] [else] "):
		x.ofText("comment", "").use(p.Place)
	case p.delimiter != ' ' || is(" include require need // char [char] & ascii 'type "):
		x.ofText("string", "").use(p.Place)
	case x.defines(r, p.Place):
	case is(" { {: locals| ") && !slices.Contains([]string{"}", ":}", "|", `\`, "f:", "d:"}, source.Fold(text)):
		x.ofText("comment", "").use(p.Place)
	case is(" { {: locals| "):
		r.symbol.use(p.Place)
	case is(" $ "):
		x.ofText("number", "").use(p.Place)
	case x.local(text) != nil:
		x.local(text).use(p.Place)
	case x.Compiler.Find(text) != nil:
		x.ofWord(x.Compiler.Find(text)).use(p.Place)
	}
}

// defines notes a name as that of a word, a method or a local that the token has made, and reports whether it is.
func (x *index) defines(r *reading, name code.Place) bool {
	text := name.Text()
	if d := x.Compiler.Current; d != nil && len(d.Locals) > r.locals && d.Local(text) != nil {
		if old := x.members[member{x.ofWord(d.Part), "local", source.Fold(text)}]; old == nil || precedes(old.Place, r.place) {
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
func (s *Survey) NoteName(name string, w *dict.Word) {
	r, place := s.index.reading, s.Reader.Current.LastName
	if at := int32(strings.LastIndex(place.Text(), name)); at >= 0 && r != nil && r.noted && !place.Line.Incidental {
		r.settled = append(r.settled, place)
		s.index.ofWord(w).use(code.Place{Line: place.Line, Start: place.Start + at, End: place.Start + at + int32(len(name))})
	}
}

// NoteMethod is told of a method that a send is bound to.
func (s *Survey) NoteMethod(selector string, method *dict.Word) {
	if r := s.index.reading; r != nil && r.token == selector && !s.Reader.Library {
		r.method = method
	}
}

// NoteIvarOf is told that the name just parsed is an ivar that a class has or inherits, or is now given.
func (s *Survey) NoteIvarOf(owner, class *dict.Class) {
	x, r, place := &s.index, s.index.reading, s.Reader.Current.LastName
	if !s.Reader.Library {
		if r == nil || !r.noted || s.Reader.Current.Line.Incidental || !x.affordPlace(place) {
			return
		}
		r.settled = append(r.settled, place)
	}
	for c := owner; c != nil; c = c.Parent {
		if ivar := x.members[member{x.ofWord(c.Word), "ivar", source.Fold(place.Text())}]; ivar != nil && s.Compiler.Compiling() {
			if !s.Reader.Library {
				ivar.use(place)
			}
			return
		}
	}
	ivar := x.declare(x.ofWord(owner.Word), "ivar", place.Text())
	if _, ivar.Doc, _ = strings.Cut(place.Line.Text[place.End:], ` \ `); !s.Reader.Library {
		ivar.Place = place
	}
	if class != nil {
		ivar.Class = x.ofWord(class.Word)
	}
}
