package vm

import "slices"

// A breakpoint goes by name, so that it outlasts the reloading of a file.
type breakpoint struct {
	label   string // folded
	builtIn bool
}

func (m *Machine) breakpointOf(w *word) breakpoint {
	return breakpoint{fold(w.label()), !m.usersOwn(w)}
}

func (m *Machine) breaksAt(w *word) bool {
	return w.kind == colonWord && m.breakpoints[m.breakpointOf(w)]
}

func (m *Machine) setBreakpoints(subjects []subject, on bool) {
	for _, s := range subjects {
		switch w := s.word.resolved(); {
		case !on:
			delete(m.breakpoints, m.breakpointOf(w))
		case w.kind == colonWord && w.routine.Places != nil:
			m.breakpoints[m.breakpointOf(w)] = true
		default:
			m.Throw(codeWrongName, s.name+" has no source to stop in")
		}
	}
	m.armBreakpoints()
}

func (m *Machine) breakOrList() {
	if m.peekName() != "" {
		m.setBreakpoints(m.parseSubjects(), true)
		return
	}
	var labels []string
	for b := range m.breakpoints {
		labels = append(labels, b.label)
	}
	if slices.Sort(labels); labels == nil {
		m.tell("There are no breakpoints.")
	}
	for _, label := range labels {
		m.tell(label)
	}
}

func (m *Machine) unbreak() {
	if m.peekName() == "" {
		clear(m.breakpoints)
		m.armBreakpoints()
	} else {
		m.setBreakpoints(m.parseSubjects(), false)
	}
}

// armBreakpoints keeps a debugger watching for just as long as there are breakpoints.
func (m *Machine) armBreakpoints() {
	switch g, _ := m.driver.watcher.(*debugger); {
	case len(m.breakpoints) > 0 && m.driver.watcher == nil:
		m.driver.watcher = &debugger{m: m, standing: true}
	case len(m.breakpoints) == 0 && g != nil && g.standing && g.pace == toBreakpoint:
		m.driver.watcher = nil
	}
}
