package core

// Catch leaves the stacks as the innermost catch returns with a throw code, but for its return address.
//
// Cells that the thrower had taken off the stack must hold something, and what an engine left there is not the
// same for all. So the top few get back the values that they had at the catch, and the rest are zero.
func (s *State) Catch(code int64) {
	saved := s.Returns[s.Handler : s.Handler+TrySlots]
	sp, fp := uint32(saved[TrySP]), uint32(saved[TryFP])
	for i := uint32(0); s.SP+i < sp; i++ {
		if s.SetCell(sp-i, 0); i < KeptCells {
			s.SetCell(sp-i, int64(saved[TrySlots-1-i]))
		}
	}
	if s.FP < fp {
		clear(s.Floats[s.FP+1 : fp+1])
	}
	s.SP, s.FP, s.AP = sp+1, fp, uint32(saved[TryAP])
	s.SetCell(s.SP, code)
	s.RP, s.Handler = s.Handler+TrySlots, uint32(saved[TryHandler])
}
