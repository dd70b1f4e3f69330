package vm_test

import (
	"fmt"
	"testing"

	"github.com/neonforth/neonforth/vm/inside"
)

func TestCallsUnderWay(t *testing.T) {
	onEachEngine(t, func(t *testing.T, b *bench) {
		inside.Define(b.Machine, "calls", "( n -- )", "Print the calls.", func(m *inside.Machine) {
			for _, f := range m.Calls(int(m.Pop())) {
				before, token, after := f.Position.Text()
				m.Print(fmt.Sprintf("%s+%d %s<%s>%s\n", f.Word, f.Folded, before, token, after))
			}
		})
		b.expect(t, ": show calls ;\n: down dup if 1- down else drop show then ;\n9 1 down", `
show+0 : show <calls> ;
down+0 : down dup if 1- down else drop <show> then ;
down+0 : down dup if 1- <down> else drop show then ;
+0 9 1 <down>`)
		b.expect(t, "1 5 down", "show+7 : show <calls> ;")
	})
}
