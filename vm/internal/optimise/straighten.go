package optimise

import "github.com/neonforth/neonforth/vm/internal/code"

const (
	maxHops = 8  // jumps to follow, since they may form a ring
	maxTest = 12 // instructions of a loop's test that are worth repeating at its foot
)

// straighten drops what cannot be reached, and replaces a jump by what it would find: another jump,
// an exit, or a short test. So an inlined flag is never made, and a while loop takes one jump a turn.
func straighten(body *Body, width code.Width) *Body {
	old := body.Instrs
	b := &builder{width: width, folding: true, instrs: make([]code.Instr, 0, len(old)), origins: make([]code.Origin, 0, len(old))}
	live, landing := reachable(old), make([]bool, len(old))
	for _, in := range old {
		if in.Op.Jumps() {
			landing[in.A] = true
		}
	}
	next := func(i int) int {
		for i++; i < len(old) && !live[i]; {
			i++
		}
		return i
	}
	final := func(target int32) int32 {
		for hops := 0; hops < maxHops && old[target].Op == code.Branch; hops++ {
			target = old[target].A
		}
		return target
	}
	// testEnd returns the 0branch that ends a short straight run from start, or -1.
	testEnd := func(from int, start int32) int32 {
		for i := start; i <= start+maxTest; i++ {
			if op := old[i].Op; op == code.ZBranch {
				return i
			} else if op >= code.Try || int(start) > from {
				break
			}
		}
		return -1
	}

	targets := make([]label, len(old))
	need := func(target int32) label {
		if target = final(target); targets[target] == noLabel {
			targets[target] = b.newLabel()
		}
		return targets[target]
	}
	falls := func(i int) bool { return old[i].Op == code.Branch && int(old[i].A) == next(i) }
	// retested reports whether an instruction jumps, with a zero on top, to a test of that zero: ?dup if.
	retested := func(i int) bool {
		return i > 0 && old[i].Op == code.ZBranch && old[i-1] == code.Instr{Op: code.Pick} && !landing[i] &&
			int(old[i].A) == i+2 && old[i+1] == code.Instr{Op: code.Pick} && old[i+2].Op == code.ZBranch && live[i+2]
	}
	for i, in := range old {
		if !live[i] || !in.Op.Jumps() || falls(i) || retested(i) {
			continue
		}
		if end := testEnd(i, final(in.A)); in.Op == code.Branch && end >= 0 {
			need(end + 1)
			need(old[end].A)
		} else if in.Op != code.Branch || old[final(in.A)].Op != code.Exit {
			need(in.A)
		}
	}

	copyInstr := func(i int32) {
		in := old[i]
		if in.Op.Jumps() {
			in.A = int32(need(in.A))
		}
		b.origin = body.Origins[i]
		b.emit(in)
	}
	for i, in := range old {
		if targets[i] != noLabel {
			b.bind(targets[i])
		}
		if !live[i] || falls(i) {
			continue
		}
		if retested(i) { // so that the paths meet with the same depth
			other := b.newLabel()
			b.origin = body.Origins[i]
			b.jump(code.NZBranch, other)
			b.emit(code.Instr{Op: code.Drop})
			b.jump(code.Branch, need(old[i+2].A))
			b.bind(other)
			continue
		}
		if in.Op != code.Branch {
			copyInstr(int32(i))
			continue
		}
		start := final(in.A)
		switch end := testEnd(i, start); {
		case end >= 0:
			for j := start; j < end; j++ {
				copyInstr(j)
			}
			b.origin = body.Origins[end]
			stay, leave := need(end+1), need(old[end].A)
			if int(start) <= i {
				b.jump(code.NZBranch, stay)
				b.jump(code.Branch, leave)
			} else {
				b.jump(code.ZBranch, leave)
				b.jump(code.Branch, stay)
			}
		case old[start].Op == code.Exit:
			copyInstr(start)
		default:
			copyInstr(int32(i))
		}
	}
	return b.body(body.Frame, body.Word)
}

func reachable(instrs []code.Instr) []bool {
	live := make([]bool, len(instrs))
	for work := []int32{0}; len(work) > 0; {
		i := work[len(work)-1]
		work = work[:len(work)-1]
		for ; !live[i]; i++ {
			live[i] = true
			if instrs[i].Op.Jumps() {
				work = append(work, instrs[i].A)
			}
			if !instrs[i].Op.Continues() {
				break
			}
		}
	}
	return live
}
