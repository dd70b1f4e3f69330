package vm

// An Entry is what help knows of a word or a method.
type Entry struct {
	// Name is a word's name, or a method's selector.
	Name string
	// Class is the class that a method belongs to. It is empty for a word.
	Class string
	// List is the word list that holds a word.
	List        List
	Effect, Doc string
	// Position is where it was defined. It is zero for a word written in Go.
	Position Position
}

// Entries returns the words that the current source can see and the methods of every class, the oldest first.
// While a class or a definition is open, its ivars and locals follow, with only a Name.
func (m *Machine) Entries() []Entry {
	var entries []Entry
	for _, s := range m.subjects() {
		effect, doc := s.word.documentation()
		e := Entry{Name: s.name, Effect: effect, Doc: doc, Position: positionOf(s.word.text.start)}
		if s.class != nil {
			e.Class = s.class.name
		} else {
			e.List = s.word.list.id
		}
		entries = append(entries, e)
	}
	for _, name := range m.namesInScope() {
		entries = append(entries, Entry{Name: name})
	}
	return entries
}

func (m *Machine) namesInScope() (names []string) {
	for _, r := range m.reader.recognizers {
		names = append(names, r.names()...)
	}
	if d := m.compiler.definition; d != nil {
		for _, l := range d.locals {
			if l.name == localName(l.name) {
				names = append(names, l.name)
			}
		}
	}
	return names
}

// Describe gives a word more for help to show after its description, such as a class's parent and ivars.
func (m *Machine) Describe(xt Cell, more func() string) { m.word(xt).describe = more }

// NameOf returns the name of an execution token's word, or "" if x is no token.
func (m *Machine) NameOf(x Cell) string {
	if w := m.lookupToken(x); w != nil {
		return w.label()
	}
	return ""
}

// Indirect reports whether a word is a value or a deferred word: one whose result is not known until it runs.
func (m *Machine) Indirect(xt Cell) bool {
	kind := m.word(xt).kind
	return kind == valueWord || kind == deferredWord
}

// ClassName returns a class's name, or "" if x is no class.
func (m *Machine) ClassName(x Cell) string {
	if c := m.lookupClass(x); c != nil {
		return c.name
	}
	return ""
}
