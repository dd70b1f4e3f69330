package words

import (
	"errors"
	"maps"
	"slices"
)

// Flush writes out the changed blocks, and what the open files hold back. They stay open. It does not throw.
func (s *Set) Flush() error {
	failures := []error{s.blocks.save()}
	for _, id := range slices.Sorted(maps.Keys(s.files.open)) {
		if f := s.files.open[id]; id > stderrID {
			if err := f.Flush(); err != nil {
				failures = append(failures, fileFailure("write", f.Name, err))
			}
		}
	}
	return errors.Join(failures...)
}
