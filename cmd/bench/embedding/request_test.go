// Package embedding measures one request to a rules engine, in neonforth and in two other languages for Go.
// It is a module of its own, so that those are no dependency of neonforth's.
//
//	go test -C cmd/bench/embedding -bench .
package embedding

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/neonforth/neonforth/lib"
)

// Each language gives a tenth off an amount above 100.
const (
	forthRule    = ": discount ( amount -- n )  dup 100 > if 10 / else drop 0 then ;"
	luaRule      = "function discount(amount) if amount > 100 then return math.floor(amount / 10) end return 0 end"
	starlarkRule = "def discount(amount):\n    return amount // 10 if amount > 100 else 0\n"

	amount, want = 250, 25
)

type order struct{ Amount int }

func snapshot(b *testing.B) *lib.Snapshot {
	base, err := lib.New(lib.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer base.Close()
	err = errors.Join(base.Bind("order", (*order)(nil)), base.Evaluate(b.Context(), "rules", forthRule+"  : offer amount: order discount ;"))
	snapshot, failure := base.Snapshot()
	if err = errors.Join(err, failure); err != nil {
		b.Fatal(err)
	}
	return snapshot
}

// serve has each request get a system of its own.
func serve(b *testing.B, from *lib.Snapshot, options lib.Options, handle func(*lib.System, *int) error) {
	system, err := from.New(options)
	if err != nil {
		b.Fatal(err)
	}
	got := 0
	if err := errors.Join(handle(system, &got), system.Close()); err != nil || got != want {
		b.Fatalf("got %d, %v", got, err)
	}
}

func BenchmarkNeonforth(b *testing.B) {
	from, ctx := snapshot(b), b.Context()
	call := func(s *lib.System, got *int) error { return s.Invoke(ctx, "discount", []any{amount}, got) }
	run := func(name string, options lib.Options, handle func(*lib.System, *int) error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				serve(b, from, options, handle)
			}
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			b.ReportMetric(float64(stats.HeapAlloc)/(1<<20), "live-MiB")
		})
	}
	run("call", lib.Options{}, call)
	run("steps", lib.Options{StepLimit: 1000}, call)
	run("bind", lib.Options{}, func(s *lib.System, got *int) error {
		return errors.Join(s.Bind("order", &order{amount}), s.Invoke(ctx, "offer", nil, got))
	})
	run("compile", lib.Options{}, func(s *lib.System, got *int) error {
		return errors.Join(s.Evaluate(ctx, "rules", forthRule), call(s, got))
	})
	b.Run("16-goroutines", func(b *testing.B) {
		b.SetParallelism(max(16/runtime.GOMAXPROCS(0), 1))
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				serve(b, from, lib.Options{}, call)
			}
		})
	})
}

func BenchmarkGopherLua(b *testing.B) {
	chunk, err := parse.Parse(strings.NewReader(luaRule), "rules")
	if err != nil {
		b.Fatal(err)
	}
	compiled, err := lua.Compile(chunk, "rules")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		state := lua.NewState()
		err := errors.Join(
			state.CallByParam(lua.P{Fn: state.NewFunctionFromProto(compiled), Protect: true}),
			state.CallByParam(lua.P{Fn: state.GetGlobal("discount"), NRet: 1, Protect: true}, lua.LNumber(amount)),
		)
		if got := state.ToInt(-1); err != nil || got != want {
			b.Fatalf("got %d, %v", got, err)
		}
		state.Close()
	}
}

func BenchmarkStarlark(b *testing.B) {
	frozen, err := starlark.ExecFileOptions(new(syntax.FileOptions), new(starlark.Thread), "rules", starlarkRule, nil)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		result, err := starlark.Call(new(starlark.Thread), frozen["discount"], starlark.Tuple{starlark.MakeInt(amount)}, nil)
		if err != nil {
			b.Fatal(err)
		}
		if got, err := starlark.AsInt32(result); err != nil || got != want {
			b.Fatalf("got %d, %v", got, err)
		}
	}
}
