package inside

import "github.com/neonforth/neonforth/vm/internal/dict"

// Traits are what the tools need to know of a word and cannot read from its stack effect. Package dict describes each.
type Traits = dict.Traits

const (
	OpensDefinition  = dict.OpensDefinition
	ClosesDefinition = dict.ClosesDefinition
	OpensClass       = dict.OpensClass
	ClosesClass      = dict.ClosesClass
	OpensCondition   = dict.OpensCondition
	ClosesCondition  = dict.ClosesCondition
	Keyword          = dict.Keyword
	Includes         = dict.Includes
	TakesMacNames    = dict.TakesMacNames
	ReadsArguments   = dict.ReadsArguments
	ReadsEnvironment = dict.ReadsEnvironment
	NeverReturns     = dict.NeverReturns
	Instantiates     = dict.Instantiates
)

// An Operand is what a word parses, as the quoted items of its stack effect declare.
type Operand = dict.Operand

// Mark gives traits to the newest word of each name, as part of its declaration.
func (m *Machine) Mark(traits Traits, names ...string) { m.parts.Words.Mark(traits, names...) }
