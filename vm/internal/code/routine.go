package code

// A Routine is the threaded code of one word, as it was written.
type Routine struct {
	Name   string
	Owner  int32 // the word's index
	Instrs []Instr
	Places []Place // where each instruction was written; nil if the system made them

	// Locals names the first frame slots.
	Locals       []string
	FloatLocals  []int32 // the first slot of each local that holds a float
	DoubleLocals []int32 // and of each that holds a double
	// LateLocals says that a branch may pass over a declaration, so the slots must start as zero.
	LateLocals bool
	// Primitive says that the instructions stand in for a call, as if the caller had written them.
	Primitive bool
	// Catches says that the routine is catch: a throw returns to its frame.
	Catches bool
	// ForLoops says that a primitive drops only a loop's items from the >r stack, and never a return address.
	ForLoops bool
	// Forks says that a task may be started with a copy of its frame, so it must have one of its own.
	Forks bool
	// Epilogue is where the code begins that every way out runs, or 0 if there is none.
	Epilogue int32
}

// A Line is a line of source text.
type Line struct {
	File   string
	Number int
	Text   string
	// Incidental text, the library's or a string given to evaluate, is not where a user looks first for a mistake.
	Incidental bool
	// Charged says that the memory account has this line.
	Charged bool
	// Characters, for a long line, has how many come before each stretch of it, so that a column is found at once.
	Characters *[]int32
}

// A Place is a run of bytes in a line.
type Place struct {
	Line       *Line
	Start, End int32
}

// Text returns the source text at the place.
func (p Place) Text() string {
	if p.Line == nil {
		return ""
	}
	return p.Line.Text[p.Start:p.End]
}

// An Origin ties an optimised instruction to the one that was written.
type Origin struct {
	Routine *Routine
	Index   int
	Caller  *Origin // the call that was replaced, if Routine was inlined
}

// Place returns where the instruction was written, or the zero Place.
func (o *Origin) Place() Place {
	if o.Routine.Places == nil {
		return Place{}
	}
	return o.Routine.Places[o.Index]
}

// Precedes compares places in one text. No place comes before any.
func (p Place) Precedes(q Place) bool {
	return q.Line != nil && (p.Line == nil || p.Line.Number < q.Line.Number || p.Line.Number == q.Line.Number && p.Start < q.Start)
}
