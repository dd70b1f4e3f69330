package lib_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"
	"os"
	"strings"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

func Example() {
	system, err := lib.New(lib.Options{Output: os.Stdout})
	if err != nil {
		log.Fatal(err)
	}
	defer system.Close()
	if err := system.Evaluate(context.Background(), "greeting", `: square dup * ;  ." 7 squared is " 7 square 0 .r`); err != nil {
		log.Fatal(err)
	}
	// Output: 7 squared is 49
}

func ExampleSystem_Call() {
	system, _ := lib.New(lib.Options{})
	defer system.Close()
	system.Push(17, 5)
	system.Call(context.Background(), "mod")
	fmt.Println(system.Pop())
	// Output: 2 <nil>
}

func ExampleSystem_Send() {
	ctx := context.Background()
	system, _ := lib.New(lib.Options{})
	defer system.Close()
	system.Evaluate(ctx, "setup", "Var score")

	system.Push(42)
	system.Call(ctx, "score") // an object's name pushes its address
	system.Send(ctx, "put:")

	system.Evaluate(ctx, "query", "get: score")
	fmt.Println(system.Pop())
	// Output: 42 <nil>
}

func ExampleSystem_Bind() {
	type Order struct{ Items []string }
	system, _ := lib.New(lib.Options{Output: os.Stdout})
	defer system.Close()
	system.Bind("order", &Order{Items: []string{"tea", "pot"}})
	system.Bind("price", func(item string) int { return 10 * len(item) })
	system.Evaluate(context.Background(), "input", "0  [: price + ;] each: [ items: order ]  .")
	// Output: 60
}

func ExampleSystem_Invoke() {
	system, _ := lib.New(lib.Options{})
	defer system.Close()
	var remainder, quotient int
	err := system.Invoke(context.Background(), "/mod", []any{17, 5}, &remainder, &quotient)
	fmt.Println(remainder, quotient, err)
	// Output: 2 3 <nil>
}

func ExampleSystem_Snapshot() {
	ctx := context.Background()
	base, _ := lib.New(lib.Options{})
	defer base.Close()
	base.Evaluate(ctx, "setup", "variable visits  : visit  1 visits +!  visits ? ;")
	snapshot, _ := base.Snapshot()
	for range 2 {
		system, _ := snapshot.New(lib.Options{Output: os.Stdout})
		system.Evaluate(ctx, "request", "visit visit")
		system.Close()
	}
	// Output: 1 2 1 2
}

func ExampleSystem_Define() {
	system, _ := lib.New(lib.Options{Output: os.Stdout})
	defer system.Close()
	system.Define("shout", "( addr len -- addr2 len2 )", "The same text in capitals.", func(m *vm.Machine) {
		m.PushString(strings.ToUpper(m.PopString()))
	})
	system.Evaluate(context.Background(), "input", `s" hello" shout type`)
	// Output: HELLO
}

func ExampleSystem_Evaluate_error() {
	system, _ := lib.New(lib.Options{})
	defer system.Close()
	err := system.Evaluate(context.Background(), "sums.nf", ": ratio / ;\n1 0 ratio")
	if thrown, ok := errors.AsType[*vm.Error](err); ok {
		fmt.Println(thrown.Code, thrown.Position)
	}
	// Output: -10 sums.nf:1:9
}

func ExampleSystem_Evaluate_timeout() {
	system, _ := lib.New(lib.Options{})
	defer system.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
	defer cancel()
	err := system.Evaluate(ctx, "input", ": forever begin again ; forever")
	fmt.Println(errors.Is(err, context.DeadlineExceeded))
	// Output: true
}

func ExampleSystem_Include() {
	folder, err := os.OpenRoot("examples")
	if err != nil {
		log.Fatal(err)
	}
	defer folder.Close()
	system, _ := lib.New(lib.Options{Folder: folder})
	defer system.Close()
	fmt.Println(system.Include(context.Background(), "hanoi.nf"))
	// Output: <nil>
}

func ExampleSystem_Finish() {
	ctx := context.Background()
	var frames []image.Image
	system, _ := lib.New(lib.Options{Frame: func(frame image.Image) error {
		frames = append(frames, frame)
		return nil
	}})
	defer system.Close()
	system.Include(ctx, "examples/hanoi.nf")
	system.Evaluate(ctx, "input", "3 main  3 0 1 2 hanoi")
	system.Finish(ctx)
	fmt.Println(len(frames), "frames of", frames[0].Bounds().Size())
	// Output: 8 frames of (512,342)
}

func ExampleSystem_Machine() {
	system, _ := lib.New(lib.Options{})
	defer system.Close()
	m := system.Machine()
	m.Run(context.Background(), func() {
		m.PushFloat(2.25)
		m.Execute(m.Find("fsqrt"))
		fmt.Println(m.PopFloat())
	})
	// Output: 1.5
}
