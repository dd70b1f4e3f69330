package vm_test

import (
	"errors"
	"testing"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

func TestASnapshotsWordsStayCompiledThoughEachScriptDefinesOne(t *testing.T) {
	for _, how := range engines() {
		b := newBench(how)
		b.expect(t, ": sum 0 swap 0 do i + loop ;", "")
		snapshot, err := b.Snapshot()
		if err = errors.Join(err, b.Close()); err != nil {
			t.Fatal(err)
		}
		compiled := 0
		for range 60 { // no one script is long enough, and the pool may let go of a driver at any time
			m, err := snapshot.New(inside.Settings{Dialect: vm.Neon})
			if err != nil {
				t.Fatal(err)
			}
			compiled = max(compiled, m.CodeSize())
			if err := errors.Join((&bench{Machine: m}).try(t.Context(), ": script ;  30 sum 435 <> throw"), m.Close()); err != nil {
				t.Fatal(err)
			}
		}
		if compiled == 0 {
			t.Errorf("%s: no machine began with compiled code", how.name)
		}
	}
}
