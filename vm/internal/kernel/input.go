package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
	"github.com/neonforth/neonforth/vm/internal/space"
)

func (k *kernel) defineInputWords() {
	k.Words.DefineConstant(">in", "( -- addr )", "The variable that holds how much of the line has been parsed.", space.In)
	k.Words.DefineConstant("blk", "( -- addr )", "The variable that holds the block being loaded, or 0.", space.Blk)
	k.declare(dict.Forth, []declaration{
		{"(", `( "comment<paren>" -- )`, "A comment, up to the next closing parenthesis.", immediate, func(k *kernel) { k.Reader.SkipComment() }},
		{`\`, `( "comment<eol>" -- )`, "A comment, to the end of the line.", immediate, func(k *kernel) { k.Reader.SkipLine() }},
		{"source", "( -- addr len )", "The line being interpreted.", ordinary, func(k *kernel) {
			k.Push2(k.Reader.Input().Buffer, k.Reader.Input().Length)
		}},
		{"source-id", "( -- n )", "0 for the user's input, -1 for a string, or the id of the file being interpreted.", ordinary, func(k *kernel) {
			k.Push(k.Reader.Input().ID)
		}},
		{"refill", "( -- flag )", "Go on to the next line of the source, if there is one.", ordinary, func(k *kernel) {
			more := k.Reader.Refill()
			if s := k.Reader.Current; !more && s != nil && s.ID != 0 && s.NextLine != nil {
				k.Reader.SkipLine() // a word that reads a file to its end has dealt with the last line too
			}
			k.PushFlag(more)
		}},
		{"parse", `( char "text<char>" -- addr len )`, "Parse up to a delimiter.", ordinary, func(k *kernel) {
			k.pushParsed(k.Reader.Scan(byte(k.Pop64()), false))
		}},
		{"parse-name", `( "token" -- addr len )`, "Parse the next name in the line, which is empty at its end.", ordinary, func(k *kernel) {
			if name := k.Reader.ParseName(); name != "" {
				k.pushParsed(int(k.Reader.Input().LastName.Start), int(k.Reader.Input().LastName.End), true)
			} else {
				k.pushParsed(k.Reader.Scan(' ', true))
			}
		}},
		{"word", `( char "text<char>" -- c-addr )`, "Skip delimiters, then parse up to one, giving a counted string.", ordinary, (*kernel).parseCounted},
		{"save-input", "( -- i*x n )", "Note the place in the source, for restore-input.", ordinary, func(k *kernel) {
			saved := k.Reader.Save()
			for _, x := range saved {
				k.Push64(x)
			}
			k.Push(Cell(len(saved)))
		}},
		{"restore-input", "( i*x n -- failed? )", "Go back to a place in the same source.", ordinary, func(k *kernel) {
			saved := k.Top(k.PopCount())
			k.Drop(len(saved))
			k.PushFlag(len(saved) != 4 || !k.Reader.Restore([4]int64(saved)))
		}},
	})
	k.declareForEachDialect(func(dialect dialectOf) []declaration {
		return []declaration{{"evaluate", "( i*x addr len -- j*x )", "Interpret a string.", ordinary, func(k *kernel) {
			k.Need(2)
			address := space.Clamp(k.Pick(1))
			k.Interpreter.Evaluate(address, Cell(len(k.PopBytes())), dialect(k))
		}}}
	})
}

func (k *kernel) pushParsed(start, end int, _ bool) {
	k.Push2(k.Reader.Input().Buffer+Cell(start), Cell(end-start))
}

func (k *kernel) parseCounted() {
	start, end, _ := k.Reader.Scan(byte(k.Pop64()), true)
	text := k.Reader.Slice(start, end)
	if len(text) > source.MaxName {
		k.Faults.Throwf(fault.ParsedTooLong, "word parsed %d bytes: a counted string holds %d", len(text), source.MaxName)
	}
	buffer := k.Memory.Bytes(space.WordBuffer, Cell(len(text)+2))
	buffer[0], buffer[1+copy(buffer[1:], text)] = byte(len(text)), ' '
	k.Push(space.WordBuffer)
}
