package vm

import "fmt"

const blockLineLength = 64

func (m *Machine) defineInputWords() {
	m.DefineConstant(">in", "( -- addr )", "The variable that holds how much of the line has been parsed.", inAddress)
	m.DefineConstant("blk", "( -- addr )", "The variable that holds the block being loaded, or 0.", blkAddress)
	m.declare(ForthList, []declaration{
		{"(", `( "text)" -- )`, "A comment, up to the next closing parenthesis.", immediate, (*Machine).skipComment},
		{`\`, `( "text" -- )`, "A comment, to the end of the line.", immediate, (*Machine).skipLine},
		{"source", "( -- addr len )", "The line being interpreted.", ordinary, func(m *Machine) {
			m.push2(m.input().buffer, m.input().length)
		}},
		{"source-id", "( -- n )", "0 for the user's input, -1 for a string, or the id of the file being interpreted.", ordinary, func(m *Machine) {
			m.Push(m.input().ID)
		}},
		{"refill", "( -- flag )", "Go on to the next line of the source, if there is one.", ordinary, func(m *Machine) {
			more := m.refill()
			if s := m.reader.source; !more && s != nil && s.ID != 0 && s.NextLine != nil {
				m.skipLine() // a word that reads a file to its end has dealt with the last line too
			}
			m.PushFlag(more)
		}},
		{"evaluate", "( i*x addr len -- j*x )", "Interpret a string.", ordinary, func(m *Machine) { m.evaluate(m.pop2()) }},
		{"parse", `( char "text<char>" -- addr len )`, "Parse up to a delimiter.", ordinary, func(m *Machine) {
			m.pushParsed(m.scan(byte(m.Pop()), false))
		}},
		{"parse-name", `( "name" -- addr len )`, "Parse the next name in the line, which is empty at its end.", ordinary, func(m *Machine) {
			if name := m.parseName(); name != "" {
				m.pushParsed(int(m.input().name.Start), int(m.input().name.End), true)
			} else {
				m.pushParsed(m.scan(' ', true))
			}
		}},
		{"word", `( char "text<char>" -- c-addr )`, "Skip delimiters, then parse up to one, giving a counted string.", ordinary, (*Machine).parseCounted},
		{"save-input", "( -- i*x n )", "Note the place in the source, for restore-input.", ordinary, func(m *Machine) {
			s := m.input()
			m.push2(Cell(s.depth), s.buffer)
			m.push2(Cell(s.next), m.Fetch(inAddress))
			m.Push(4)
		}},
		{"restore-input", "( i*x n -- failed? )", "Go back to a place in the same source.", ordinary, (*Machine).restoreInput},
	})
}

func (m *Machine) pushParsed(start, end int, _ bool) {
	m.push2(m.input().buffer+Cell(start), Cell(end-start))
}

func (m *Machine) parseCounted() {
	start, end, _ := m.scan(byte(m.Pop()), true)
	text := m.slice(start, end)
	if len(text) > maxNameLength {
		m.Throw(codeParsedTooLong, fmt.Sprintf("word parsed %d bytes: a counted string holds %d", len(text), maxNameLength))
	}
	buffer := m.Bytes(wordBuffer, Cell(len(text)+2))
	buffer[0], buffer[1+copy(buffer[1:], text)] = byte(len(text)), ' '
	m.Push(wordBuffer)
}

// skipComment goes on over later lines, except at a prompt, where that would swallow what is typed next.
func (m *Machine) skipComment() {
	s := m.input()
	for {
		if _, _, found := m.scan(')', false); found || s.Prompt || s.Block != 0 || s.NextLine == nil {
			return
		}
		if !m.refill() {
			m.Throw(codeEndOfFile, "the comment is not finished: ) is missing")
		}
	}
}

func (m *Machine) skipLine() {
	s, _, at := m.parseArea()
	end := s.length
	if s.Block != 0 {
		// The space after the backslash has been parsed, and may be on the next line.
		end = min(end, Cell(max(at-2, 0)/blockLineLength+1)*blockLineLength)
	}
	m.Store(inAddress, end)
}

func (m *Machine) restoreInput() {
	s := m.input()
	saved := m.top(int64(uint32(m.Pop())))
	m.core.SP -= uint32(len(saved))
	if len(saved) != 4 || saved[0] != Cell(s.depth) || saved[1] != s.buffer {
		m.PushFlag(true)
		return
	}
	next, in := int(saved[2]), saved[3]
	if next != s.next && next > 0 && next <= len(s.lines) {
		m.goToLine(s, next-1)
	}
	if next == s.next {
		m.Store(inAddress, in)
	}
	m.PushFlag(next != s.next)
}
