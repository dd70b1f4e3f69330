package effect

// An Edge is a way from one instruction to another, with the state that takes it.
type Edge struct {
	From, To int
	State
}

// Edges returns those that an analysis of the routine followed, in the order of the instructions that they leave.
func (f Flat) Edges(a Analysis, callee func(word int32) Summary) (edges []Edge) {
	scratch := Analysis{exit: a.exit}
	for pc, states := range a.Before {
		for _, s := range states {
			scratch.step(f.Instrs[pc], pc, s, callee, func(to int, after State) { edges = append(edges, Edge{pc, to, after}) })
		}
	}
	return edges
}
