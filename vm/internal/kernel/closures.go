package kernel

import (
	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/fault"
)

// defineClosures declares Gforth's closures. Each is a block of memory, and a word that runs the action in the block's
// first cell on its address. A block that is used again has the same word, so closures that are freed do not pile up.
func (k *kernel) defineClosures() {
	bind := k.helper("[{:", "( addr xt -- xt )", (*kernel).bindClosure)
	allocators := map[string]*dict.Word{
		"l": nil,
		"d": k.helper(":}d", "( size -- addr )", func(k *kernel) { k.Push(k.Memory.Reserve(k.Pop())) }),
		"h": k.helper(":}h", "( size -- addr )", func(k *kernel) { k.Push(k.Memory.NewString("", int(k.Pop()))) }),
	}
	table := []declaration{
		{"[{:", `( i*x "locals :}" -- )`, "Begin a closure: a quotation that keeps these locals in the heap, or by :}d in data space, or by :}l for this call.", compiling, func(k *kernel) {
			k.Compiler.BeginClosure(func() *dict.Word {
				return allocators[k.Compiler.ParseLocals("[{:", ":}h", ":}d", ":}l")[2:]]
			}, bind)
		}},
		{"free-closure", "( xt -- )", "Give a closure back to the heap.", ordinary, func(k *kernel) {
			if w := k.popWord(); k.closures[w.Body] != w.Token() || !k.Memory.Free(w.Body) {
				k.Faults.Throw(fault.Argument, w.Label()+" is not a closure in the heap")
			}
		}},
	}
	for _, value := range [][3]string{{"n", "( x -- )", "a cell"}, {"d", "( d -- )", "a double"}, {"f", "( F: r -- )", "a float"}} {
		for _, place := range [][2]string{{"l", "for this call"}, {"d", "in data space"}, {"h", "in the heap"}} {
			table = append(table, declaration{"[" + value[0] + ":" + place[0], value[1], "Begin a closure that keeps " + value[2] + " " + place[1] + ", and pushes it first.", compiling, func(k *kernel) {
				k.Compiler.BeginClosure(func() *dict.Word {
					k.Compiler.DeclareUnnamed(value[0])
					return allocators[place[0]]
				}, bind)
				k.Compiler.Compile(k.Compiler.Current.Locals[0].FetchCode()...)
			}})
		}
	}
	k.declare(dict.Gforth, table)
}

func (k *kernel) bindClosure() {
	block, action := k.Pop2()
	k.Memory.Store(block, action)
	if k.closures == nil {
		k.closures = map[Cell]Cell{}
	}
	if k.closures[block] == 0 {
		w := k.Words.DefineCode("", "", "", dict.Colon, lit(block), lit(block), op(code.Fetch), op(code.Execute))
		w.Routine.Name, w.Body = "a closure", block
		k.Words.OnForget(func() { delete(k.closures, block) })
		k.closures[block] = w.Token()
	}
	k.Push(k.closures[block])
}
