package compile

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/driver"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/output"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
	"github.com/neonforth/neonforth/vm/internal/state"
)

// A Recognizer is another way to read tokens. inside.Recognize describes it.
type Recognizer struct {
	Take  func(states *state.Table, token string, xt Cell) bool
	Names func(*state.Table) []string
}

// A Monitor stands between the interpreter and the tokens of a program that is only being checked.
type Monitor interface {
	// Guard calls interpret, which deals with a token or, if that is "", with the end of a source.
	Guard(token string, interpret func())
	Warn(text string)
	// NoteName is told that part of the token names a word, as in `name.
	NoteName(name string, w *dict.Word)
}

// An Interpreter is the text interpreter.
type Interpreter struct {
	Monitor     Monitor // nil in a run
	Recognizers []Recognizer
	// WhyLeftOut says what a name is if it is a word that Gforth has and this machine lacks.
	WhyLeftOut func(name string) string
	// StoppedLocals has, by folded name, the code that pushes each local that a line typed in the debugger can name.
	StoppedLocals map[string][]code.Instr

	*Compiler
	driver  *driver.Driver
	out     *output.Printer
	classes *dict.Classes
	states  *state.Table
	notify  func(text string)
	warned  *dict.Word
}

// NewInterpreter returns an interpreter, which becomes the dictionary's Definer. Notify, unless it is nil, gets its warnings.
func NewInterpreter(r driver.Parts, reader *source.Reader, d *driver.Driver, notify func(string)) *Interpreter {
	in := &Interpreter{driver: d, out: r.Out, classes: r.Classes, states: r.States, notify: notify}
	in.Compiler = &Compiler{
		faults: r.Faults, memory: r.Memory, stacks: r.Stacks, reader: reader, words: r.Words,
		asker: func() *dict.Word { return d.Host }, run: in.InterpretToken,
		nested: func() bool { return reader.Current != nil && reader.Current.RP != d.RP() },
	}
	r.Words.Definer, reader.OnLine = in, in.extendExcerpts
	return in
}

// Interpret reads a text to its end and interprets it. A definition that it begins must end in it.
func (in *Interpreter) Interpret(text source.Text) {
	s := in.reader.Open(text, in.driver.RP())
	in.within(func() {
		for in.reader.Refill() {
			if in.interpretLine(); s.Prompt || s.Block != 0 {
				return
			}
		}
		if in.Monitor != nil {
			in.Monitor.Guard("", func() { in.requireFinished(s) })
		}
		in.requireFinished(s)
	})
}

// Evaluate interprets a string in memory.
func (in *Interpreter) Evaluate(address, length Cell, dialect source.Dialect) {
	in.reader.OpenString(address, length, in.driver.RP()).Dialect = dialect
	in.within(in.interpretLine)
}

// within closes the current source after read. If read throws, what it left half-made is abandoned.
func (in *Interpreter) within(read func()) {
	words, host, finished := in.words.Count(), in.driver.Host, false
	defer func() {
		in.reader.Close()
		if in.driver.Host = host; !finished {
			in.Abandon(words)
		}
	}()
	read()
	finished = true
}

func (in *Interpreter) interpretLine() {
	s := in.reader.Current
	for token := in.reader.ParseName(); token != ""; token = in.reader.ParseName() {
		s.Token = s.LastName
		in.interpret(token)
	}
}

// InterpretToken interprets or compiles the token that was just parsed, on behalf of the one being interpreted.
func (in *Interpreter) InterpretToken(token string) {
	s, host := in.reader.Input(), in.driver.Host
	outer := s.Token
	s.Token = s.LastName
	in.interpret(token)
	s.Token, in.driver.Host = outer, host
}

func (in *Interpreter) interpret(token string) {
	if in.Monitor != nil {
		in.Monitor.Guard(token, func() { in.obey(token) })
	} else {
		in.obey(token)
	}
}

func (in *Interpreter) obey(token string) {
	in.faults.Poll()
	in.driver.CountStep()
	if in.driver.Host = nil; len(token) > space.MaxLine {
		in.faults.Throwf(fault.NameTooLong, "a token of %d bytes is too long: the limit is %d", len(token), space.MaxLine)
	}
	if in.Compiling() && in.CompileLocal(token) {
		return
	}
	if in.StoppedLocals != nil {
		if push := in.StoppedLocals[source.Fold(token)]; push != nil {
			in.PerformCode(push)
			return
		}
	}
	w := in.Find(token)
	if in.SeesNeon() && in.recognize(token, w) {
		in.interpreted(op(code.Send))
		return
	}
	if w == nil {
		in.interpretUnknown(token)
	} else {
		in.interpretWord(token, w)
	}
}

func (in *Interpreter) interpretWord(token string, w *dict.Word) {
	switch {
	case w.Compiles != nil && in.Compiling():
		in.driver.Execute(w.Compiles)
	case w.Interprets != nil && !in.Compiling():
		in.driver.Execute(w.Interprets)
		in.interpreted(w.Interprets.Call())
	case in.Compiling() && !w.Immediate:
		in.warnOfRecursion(w)
		in.Compile(w.Resolved().Call())
	case w.CompileOnly && !in.Compiling() && (in.Current == nil || !w.Immediate):
		in.faults.Throw(fault.CompileOnly, token+" is only for use in a definition")
	default:
		in.driver.Execute(w.Resolved())
		in.interpreted(w.Resolved().Call())
	}
}

func (in *Interpreter) recognize(token string, w *dict.Word) bool {
	xt := Cell(0)
	if w != nil {
		xt = w.Resolved().Token()
	}
	for _, r := range in.Recognizers {
		if r.Take(in.states, token, xt) {
			return true
		}
	}
	return false
}

// Literal compiles x if the machine is compiling, and otherwise pushes it.
func (in *Interpreter) Literal(x Cell) { in.Literal64(int64(x)) }

// Literal64 is Literal for any number, which it wraps to the width.
func (in *Interpreter) Literal64(x int64) {
	if in.Compiling() {
		in.Compile(code.Literal(in.memory.Width.Wrap(x)))
	} else {
		in.stacks.Push64(x)
		in.interpreted(code.Literal(x))
	}
}

// StringLiteral is Literal for text. One that is pushed lasts, unless it is in NEON that Go or evaluate has been given,
// as may happen without end.
func (in *Interpreter) StringLiteral(text string) {
	switch s := in.reader.Current; {
	case in.Compiling():
		in.CompileString(text)
	case in.words.ReadsStandard() || s != nil && (s.ID > 0 || s.Prompt):
		in.stacks.Push2(in.memory.NewString(text, 1), Cell(len(text)))
	default:
		in.stacks.PushTransient(text)
	}
}

// Perform compiles a call of a word if the machine is compiling, and otherwise runs it.
func (in *Interpreter) Perform(w *dict.Word) {
	if in.Compiling() {
		in.Compile(w.Call())
	} else {
		in.driver.Execute(w)
	}
}

// PerformCode is Perform for instructions.
func (in *Interpreter) PerformCode(instrs []code.Instr) {
	if in.Compiling() {
		in.Compile(instrs...)
	} else {
		in.driver.ExecuteCode(instrs)
	}
}

// Send is Perform for a late-bound message to the object on top of the stack.
func (in *Interpreter) Send(selector string) {
	if in.Compiling() {
		in.Compile(opWith(code.Send, in.classes.Selector(selector)))
	} else {
		in.driver.Execute(in.classes.BindName(selector))
	}
}
