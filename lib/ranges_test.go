package lib_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// withWords defines t-NAME as a call of each word, so that the engine runs it, and gives a test the machine.
func withWords(t *testing.T, names []string, test func(t *testing.T, m *inside.Machine, call func(name string, arguments ...int))) {
	onEachEngine(t, func(t *testing.T, engine vm.Engine) {
		system := boot(t, lib.Options{Engine: engine})
		for _, name := range names {
			wantStack(t, system, ": t-"+name+" "+name+" ;")
		}
		m := inside.Of(system.Machine())
		err := m.Run(t.Context(), func() {
			test(t, m, func(name string, arguments ...int) {
				for _, x := range arguments {
					m.Push(vm.Cell(x))
				}
				m.Execute(m.Find("t-" + name))
			})
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}

// Short ranges are the engine's work and long ones are Go's. Both must do what the standard says, byte by byte.
func TestRangesOfEveryLengthAndOverlap(t *testing.T) {
	names := []string{"move", "cmove", "cmove>", "fill", "compare"}
	withWords(t, names, func(t *testing.T, m *inside.Machine, call func(string, ...int)) {
		const size = 1500
		base, random := int(m.Allot(size)), rand.New(rand.NewPCG(19, 85))
		memory := m.Bytes(vm.Cell(base), size)
		for turn := range 15_000 {
			name, length, from := names[turn%len(names)], turn/len(names)%1100, 100+random.IntN(100)
			to, odds := from+random.IntN(40)-20+random.IntN(2)*random.IntN(150), 1+random.IntN(400)
			for i := range memory {
				if memory[i] = byte(random.Uint32()); name == "compare" && random.IntN(odds) > 0 {
					memory[i] = 'a'
				}
			}
			want := slices.Clone(memory)
			switch name {
			case "move":
				copy(want[to:], want[from:from+length])
			case "cmove":
				for i := range length {
					want[to+i] = want[from+i]
				}
			case "cmove>":
				for i := length - 1; i >= 0; i-- {
					want[to+i] = want[from+i]
				}
			}
			switch other := max(0, length+random.IntN(3)-1); name {
			case "fill":
				copy(want[to:], bytes.Repeat([]byte{byte(turn)}, length))
				call(name, base+to, length, turn)
			case "compare":
				call(name, base+from, length, base+to, other)
				if got := int(m.Pop()); got != bytes.Compare(want[from:from+length], want[to:to+other]) {
					t.Fatalf("comparing %q with %q gave %d", want[from:from+length], want[to:to+other], got)
				}
			default:
				call(name, base+from, base+to, length)
			}
			if !bytes.Equal(memory, want) || len(m.Stack64()) > 0 {
				t.Fatalf("%s of %d bytes from %d to %d went wrong", name, length, from, to)
			}
		}
	})
}

func TestRounding(t *testing.T) {
	models := map[string]func(float64) float64{"fround": math.RoundToEven, "floor": math.Floor, "ftrunc": math.Trunc}
	withWords(t, []string{"fround", "floor", "ftrunc"}, func(t *testing.T, m *inside.Machine, call func(string, ...int)) {
		for _, near := range []float64{0, 0.3, 0.5, 1, 1.5, 2.5, 1<<51 + 0.5, 1 << 52, 1<<53 + 2, math.MaxFloat64, math.NaN()} {
			for _, r := range []float64{near, math.Nextafter(near, 0), math.Nextafter(near, math.Inf(1))} {
				for name, model := range models {
					for _, r := range []float64{r, -r} {
						m.PushFloat(r)
						call(name)
						if got, want := m.PopFloat(), model(r); math.Float64bits(got) != math.Float64bits(want) && !(math.IsNaN(got) && math.IsNaN(r)) {
							t.Errorf("%g %s is %g, not %g", r, name, got, want)
						}
					}
				}
			}
		}
	})
}
