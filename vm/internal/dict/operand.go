package dict

import "strings"

// An Operand is what a word parses from the source. It is declared by the first quoted item of the word's stack effect.
type Operand struct {
	Role Role
	// Until is what ends a string, a comment or a list of locals. A comment with none runs to the end of the file.
	Until string
}

// A Role is a kind of operand. Most quoted items, such as "value" or "class", have none: they are ordinary names.
type Role string

const (
	NewName       Role = "newname"        // "newname" or "newselector:", which the word defines
	AnyName       Role = "name"           // "name": any word's, even that of ; or \
	Character     Role = "character"      // "c" or "chars"
	FileName      Role = "file"           // "file"
	Digits        Role = "digits"         // "digits"
	String        Role = "string"         // "text<quote>" or "text<paren>"
	EscapedString Role = "escaped-string" // "escaped<quote>"
	Comment       Role = "comment"        // "comment<eol>", "comment<paren>", "comment<eof>" or "comment *)"
	Locals        Role = "locals"         // "locals ... }"
)

// Operand returns what the word parses first.
func (w *Word) Operand() Operand {
	effect, _ := w.Documentation()
	return OperandIn(effect)
}

// OperandIn is Operand for a stack effect.
func OperandIn(effect string) Operand {
	inputs, _, _ := strings.Cut(effect, `" --`)
	_, item, _ := strings.Cut(inputs, ` "`)
	item, _, _ = strings.Cut(item, `"`)
	kind, until, _ := strings.Cut(item, "<")
	until = map[string]string{"quote>": `"`, "paren>": ")", "eol>": "\n"}[until]
	if words := strings.Fields(kind); len(words) > 1 {
		kind, until = words[0], words[len(words)-1]
	}
	switch kind {
	case "newname", "newselector:":
		return Operand{Role: NewName}
	case "c", "chars":
		return Operand{Role: Character}
	case "name", "file", "digits":
		return Operand{Role: Role(kind)}
	case "comment", "locals":
		return Operand{Role(kind), until}
	case "escaped":
		return Operand{EscapedString, until}
	case "text":
		if until != "" {
			return Operand{String, until}
		}
	}
	return Operand{}
}
