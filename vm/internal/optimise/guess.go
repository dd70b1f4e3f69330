package optimise

import "github.com/neonforth/neonforth/vm/internal/code"

// A Guess is a word that an indirect call may well reach, with the operand by which code.Expect knows it.
type Guess struct{ Word, Operand int32 }

// A Guesser looks at the machine as it is when a word is lowered. A wrong guess costs only time.
type Guesser interface {
	// Token guesses the word of an execution token.
	Token(xt int32) []Guess
	// Stored guesses the word whose token is at an address or, for a table, those whose tokens lie in a row from there.
	Stored(address int32, table bool) []Guess
	// Methods guesses the methods that a selector finds.
	Methods(selector int32) []Guess
	// Classes guesses the classes of a selector's receivers, with their methods. Each Operand then stands for a class.
	Classes(selector int32) []Guess
	// Seen guesses the words that an execute has been seen to reach.
	Seen(at code.Origin) []Guess
}

// indirect emits an execute or a send: a test for each guess, with that word called directly or put in place,
// and then the general case.
func (l *lowering) indirect(in code.Instr, callee context) {
	if l.mayGuess() && in.Op == code.Send {
		if guesses := l.Guesser.Classes(in.A); guesses != nil {
			l.emit(code.Instr{Op: code.Class, A: in.A})
			l.choose(guesses, callee, code.Instr{Op: code.Drop}, in)
			return
		}
	}
	guesses := l.guess(in)
	if guesses == nil && l.mayGuess() && in.Op == code.Execute {
		guesses = l.Guesser.Seen(l.origin)
	}
	if len(guesses) == 0 {
		l.emit(in)
		return
	}
	if in.Op == code.Send {
		l.emit(code.Instr{Op: code.Lookup, A: in.A})
	}
	l.choose(guesses, callee, code.Instr{Op: code.Execute})
}

func (l *lowering) mayGuess() bool {
	return l.Guesser != nil && !l.origin.Routine.Catches && l.budget >= 0 && len(l.instrs) < l.room && !l.seldom
}

// choose tests the top cell against each guess in turn.
func (l *lowering) choose(guesses []Guess, callee context, otherwise ...code.Instr) {
	origin, end := l.origin, l.newLabel()
	for _, g := range guesses {
		other := l.newLabel()
		l.emit(code.Instr{Op: code.Expect, A: int32(other), B: g.Operand}, code.Instr{Op: code.Drop})
		l.call(code.Instr{Op: code.Call, A: g.Word}, callee)
		l.origin, l.seldom, l.budget = origin, false, l.budget-3
		l.jump(code.Branch, end)
		l.bind(other)
	}
	l.seldom = true
	l.emit(otherwise...)
	l.bind(end)
}

func (l *lowering) guess(in code.Instr) []Guess {
	const reach = 8 // how far back a table's address may stand: table swap cells + @ execute
	switch {
	case !l.mayGuess():
	case in.Op == code.Send:
		return l.Guesser.Methods(in.A)
	case l.last(1).Op == code.Lit:
		return l.Guesser.Token(l.last(1).A)
	case l.last(1).Op != code.Fetch:
	case l.last(2).Op == code.Lit:
		return l.Guesser.Stored(l.last(2).A, false)
	case l.last(2).Op == code.Add:
		for n := 3; n <= reach; n++ {
			if base := l.last(n); base.Op == code.Lit {
				if guesses := l.Guesser.Stored(base.A, true); guesses != nil {
					return guesses
				}
			}
		}
	}
	return nil
}
