package lib_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/big"
	"net/url"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
)

type Customer struct {
	Name string
	VIP  bool
}

type Item struct {
	SKU   string
	Count uint8
	Price float64
}

type Audit struct{ Author string }

func (Audit) Wipe() {}

type guarded struct {
	sync.Mutex
	N int
}

func (g *guarded) Read() int { return g.N }

type Order struct {
	Amount   int
	Big      int64
	Customer *Customer
	Referrer *Customer
	Items    []Item
	Codes    [2]int
	Tags     map[string]int
	ByNumber map[int]Item
	Extra    map[string]any
	Query    url.Values
	Note     *string
	Raw      []byte
	Placed   time.Time
	Counter  *guarded
	Done     chan bool
	Token    string `neonforth:"-"`
	Audit    `neonforth:"-"`
	secret   string
}

func (o *Order) Total() (total float64) {
	for _, item := range o.Items {
		total += float64(item.Count) * item.Price
	}
	return total
}

func (o *Order) Cancel()         { o.Amount = 0 }
func (o *Order) Share(n int) int { return o.Amount / n }

func sampleOrder() *Order {
	return &Order{
		Amount: 120, Big: 1 << 40, Customer: &Customer{"Ada", true}, Items: []Item{{"tea", 2, 1.5}, {"pot", 1, 20}}, Codes: [2]int{4, 5},
		Tags: map[string]int{"b": 2, "a": 1}, ByNumber: map[int]Item{7: {SKU: "cup"}}, Extra: map[string]any{"s": "x", "r": 2.5, "l": []any{1}, "nil": nil},
		Query: url.Values{"q": {"tea"}}, Raw: []byte("raw"), Placed: time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), Counter: &guarded{N: 3},
		Token: "hush", secret: "hush",
	}
}

// play runs lines that each end in => and the output, or a part of the error's message.
func play(t *testing.T, system *lib.System, output *strings.Builder, lines string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), " =>")
		output.Reset()
		err := system.Evaluate(t.Context(), "input", text)
		if message, fails := strings.CutPrefix(want, " error: "); fails {
			wantMessage(t, err, message)
		} else if got := strings.TrimSpace(output.String()); err != nil || got != strings.TrimSpace(want) {
			t.Errorf("%s: got %q, %v; want%s", text, got, err, want)
		}
	}
}

func bound(t *testing.T, name string, value any, access ...lib.Access) (*lib.System, *strings.Builder) {
	t.Helper()
	output := new(strings.Builder)
	system := boot(t, lib.Options{Output: output, Memory: 2 << 20})
	if err := system.Bind(name, value, access...); err != nil {
		t.Fatal(err)
	}
	return system, output
}

func TestAStructIsAnObjectToRead(t *testing.T) {
	order := sampleOrder()
	system, output := bound(t, "order", order)
	play(t, system, output, `
		amount: order .  name: [ customer: order ] type  vip: [ customer: order ] . => 120 Ada-1
		total: order f.  4 share: order .  year: [ placed: order ] .  raw: order type => 23. 30 2026 raw
		: worth { item -- } count: item . ;  ' worth each: [ items: order ]  size: [ items: order ] . => 2 1 2
		sku: [ 0 at: [ items: order ] ] type  sku: [ last: [ items: order ] ] type  5 indexof: [ codes: order ] . . => teapot-1 1
		" a" at: [ tags: order ] .  " z" has: [ tags: order ] .  " b" find: [ tags: order ] . . => 1 0 -1 2
		:noname type . ; each: [ tags: order ]  print: [ tags: order ]  print: [ items: order ] => a1 b2 "a" 1 "b" 2 Item Item
		sku: [ 7 at: [ byNumber: order ] ] type  " q" get: [ query: order ] type => cuptea
		extra: order value extra  " s" at: extra type  " r" at: extra f.  0 at: [ " l" at: extra ] .  " nil" at: extra . => x2.5 1 0
		referrer: order .  customer: order customer: order = .  print: order => 0 -1 Order
		big: order => error: Order big: gives 1099511627776, which does not fit in a cell of 32 bits
		note: order => error: Order note: is nil
		2 at: [ items: order ] => error: index 2 is outside 0..1
		" z" at: [ tags: order ] => error: there is no key "z"
		: typo amuont: order ; => error: Order does not understand amuont:, did you mean amount:
		secret: order => error: does not understand
		token: order => error: does not understand
		author: order => error: does not understand
		wipe: order => error: does not understand
		done: order => error: does not understand
		0 share: order => error: Order share: panicked in Go: runtime error: integer divide by zero
		5 putAmount: order => error: Order putAmount: would change what the host has given only to be read
		" x" putName: [ customer: order ] => error: only to be read
		9 0 to: [ codes: order ] => error: only to be read
		clear: [ tags: order ] => error: only to be read
		cancel: order => error: Order cancel: would change what the host has given only to be read
		" q" " x" set: [ query: order ] => error: only to be read
		read: [ counter: order ] => error: only to be read`)
	if !reflect.DeepEqual(order, sampleOrder()) {
		t.Errorf("the order has changed: %+v", order)
	}
}

func TestAWritableValue(t *testing.T) {
	order := sampleOrder()
	system, output := bound(t, "order", order, lib.Writable)
	if err := system.Bind("stranger", &Customer{Name: "Eve"}); err != nil {
		t.Fatal(err)
	}
	play(t, system, output, `
		cancel: order  amount: order .  5 putAmount: order  " Bo" putName: [ customer: order ]  " hi" putNote: order => 0
		9 1 to: [ codes: order ]  3 " c" to: [ tags: order ]  " a" remove: [ tags: order ]  read: [ counter: order ] . => 3
		0 at: [ items: order ] add: [ items: order ]  0 remove: [ items: order ]  customer: order putReferrer: order =>
		256 putCount: [ 0 at: [ items: order ] ] => error: 256 is out of range: Item putCount: takes a number of type uint8
		-1 putCount: [ 0 at: [ items: order ] ] => error: -1 is out of range
		1 putCount: [ 7 at: [ byNumber: order ] ] => error: would change only a copy
		stranger putCustomer: order => error: cannot keep what the host has given only to be read
		order putCustomer: order => error: takes a *lib_test.Customer, not a lib_test.Order
		0 putCustomer: order => error: 0 is none`)
	want := sampleOrder()
	want.Amount, want.Customer.Name, want.Note, want.Codes[1], want.Tags = 5, "Bo", new("hi"), 9, map[string]int{"b": 2, "c": 3}
	if want.Items, want.Referrer = []Item{want.Items[1], want.Items[0]}, want.Customer; !reflect.DeepEqual(order, want) {
		t.Errorf("got %+v\nwant %+v", order, want)
	}
	play(t, system, output, `: grow begin last: [ items: order ] drop  7 at: [ byNumber: order ] 8 to: [ byNumber: order ] again ; grow => error: out of memory`)

	system, output = bound(t, "order", sampleOrder(), lib.Writable)
	play(t, system, output, `
		: churn pad 999 putName: [ customer: order ]  1 pad 999 to: [ tags: order ]  pad 999 remove: [ tags: order ] ; =>
		: more last: [ items: order ] add: [ items: order ]  0 remove: [ items: order ]  2 pad 999 to: [ tags: order ]  clear: [ tags: order ] ; =>
		: spent unused  5000 0 do churn more loop  unused - ;  spent drop  spent 20000 < . => -1`)

	var list []int
	system, output = bound(t, "list", &list, lib.Writable)
	if play(t, system, output, `: grow begin 1 add: list again ; grow => error: out of memory`); len(list) > 1<<17 {
		t.Errorf("the host's list has %d items", len(list))
	}
}

type ledger struct {
	Limit, Spare *big.Int
	Shared       *sharded
	entries      map[string][]int
	loop         []ledger
}

func (l ledger) Post(name string, n int) { l.entries[name][0] = n }
func (l *ledger) Entry(name string) int  { return l.entries[name][0] }

type sharded struct{ shards []struct{ mu *sync.Mutex } }

func (s sharded) Count() int { return len(s.shards) }

func TestAMethodCannotChangeWhatItsCopyWouldShare(t *testing.T) {
	l := &ledger{Limit: big.NewInt(100), Spare: big.NewInt(9), Shared: new(sharded), entries: map[string][]int{"tea": {1}}, loop: make([]ledger, 1)}
	l.loop[0].loop = l.loop
	system, output := bound(t, "ledger", l)
	play(t, system, output, `
		7 setInt64: [ limit: ledger ] => error: only to be read
		" tea" 2 post: ledger => error: only to be read
		limit: ledger dup  spare: ledger  quoRem: [ limit: ledger ] => error: only to be read
		count: [ shared: ledger ] => error: only to be read
		int64: [ limit: ledger ] .  int64: [ spare: ledger ] .  " tea" entry: ledger .  spare: ledger cmp: [ limit: ledger ] . => 100 9 1 1`)
}

type tally struct{ Count int }

func (t *tally) Add(n int)                           { t.Count += n }
func (t *tally) AddTo(other interface{ Add(n int) }) { other.Add(t.Count) }

func TestAMethodCannotChangeItsOwnKindThroughAnInterface(t *testing.T) {
	system, output := bound(t, "fixed", &tally{3})
	if err := system.Bind("free", &tally{4}, lib.Writable); err != nil {
		t.Fatal(err)
	}
	play(t, system, output, `
		fixed addTo: free => error: only to be read
		free addTo: fixed  count: fixed .  count: free . => 3 7`)
}

func TestAnItemThatHasMovedIsStale(t *testing.T) {
	order := sampleOrder()
	system, output := bound(t, "order", order, lib.Writable)
	play(t, system, output, `
		: items items: order ; =>
		0 at: [ items ]  dup add: [ items ]  77 swap putCount: [ ] => error: the object was disposed
		1 at: [ items ]  0 remove: [ items ]  99 swap putCount: [ ] => error: the object was disposed
		0 at: [ items ]  1 remove: [ items ]  dup add: [ items ]  5 swap putCount: [ ]  count: [ 0 at: [ items ] ] . => 5
		0 at: [ items ]  clear: [ items ]  count: [ ] => error: the object was disposed`)
}

func TestARecursionThroughTheHostEndsSoon(t *testing.T) {
	system, depth := boot(t, lib.Options{}), 0
	if err := system.Bind("hook", func(ctx context.Context) error {
		depth++
		return system.Invoke(ctx, "on-event", nil)
	}); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		depth = 0
		if wantMessage(t, system.Evaluate(t.Context(), "input", ": on-event hook ; hook"), "called back into the system 256 deep"); depth != 256 {
			t.Errorf("it went %d deep", depth)
		}
	}
}

func TestStaleAndForgedObjects(t *testing.T) {
	system, output := bound(t, "order", sampleOrder())
	play(t, system, output, `
		customer: order value kept  name: kept type => Ada
		name: kept => error: the object was disposed
		customer: order =>
		name: [ ] type => Ada
		create fake  order cell - @ ,  amount: [ fake cell+ ] => error: takes an object of the host's
		customer: order  order cell - @ over cell - !  amount: [ ] => error: takes an object of the host's
		customer: order cell - @  order cell - !  name: [ order ] => error: Customer name: cannot be sent to a lib_test.Order`)
	system, output = bound(t, "order", sampleOrder())
	play(t, system, output, `: many 100000 0 do  0 at: [ items: order ] drop  loop ;  many  customer: order dispose  vip: [ customer: order ] . => -1`)
}

func TestAFunctionIsAWord(t *testing.T) {
	type key struct{}
	errUnknown := errors.New("no such item")
	system, output := bound(t, "price", func(ctx context.Context, item string, n int) (float64, error) {
		if item != "tea" {
			return 0, errUnknown
		}
		return 1.5*float64(n) + ctx.Value(key{}).(float64), nil
	})
	if err := errors.Join(
		system.Bind("newest", func() *Order { return sampleOrder() }), system.Bind("greet", func(c Customer, loud bool) (string, uint64) { return c.Name, math.MaxUint32 }),
		system.Bind("careless", func() error { return (*fs.PathError)(nil) }),
		system.Bind("half", func(r float32) float32 { return r / 2 }), system.Bind("limit", 40), system.Bind("shop", new("Corner")),
	); err != nil {
		t.Fatal(err)
	}
	ctx := context.WithValue(t.Context(), key{}, 0.25)
	if err := system.Evaluate(ctx, "input", `" tea" 2 price f.`); err != nil || output.String() != "3.25 " {
		t.Errorf("got %q, %v", output, err)
	}
	if err := system.Evaluate(ctx, "input", `" gin" 2 price`); !errors.Is(wantThrow(t, err, -4040), errUnknown) {
		t.Errorf("%v does not wrap the function's error", err)
	}
	play(t, system, output, `
		" gin" 2 ' price catch . 2drop drop  amount: [ newest ] .  limit .  shop type => -4040 120 40 Corner
		1 putAmount: [ newest ] => error: only to be read
		customer: [ newest ] true greet => error: greet gives 4294967295, which does not fit
		1e300 half => error: 1e+300 is out of range: half takes a number of type float32
		careless => error: careless returned a nil *fs.PathError as its error
		2 price => error: stack underflow`)
	if system.Evaluate(ctx, "input", "help price"); !strings.Contains(output.String(), "price ( addr len n -- ) ( F: -- r )") {
		t.Errorf("help says %s", output)
	}
}

func TestTheCheckerKnowsWhatIsBound(t *testing.T) {
	system := boot(t, lib.Options{Check: time.Second})
	if err := errors.Join(system.Bind("order", (*Order)(nil)), system.Bind("rate", func(string) int { return 0 })); err != nil {
		t.Fatal(err)
	}
	system.Evaluate(t.Context(), "rules", `: good ( -- n ) name: [ customer: order ] rate  2 share: order + ;
		: bad ( -- n ) amount: order rate ;`)
	if problems := system.Machine().Problems(); len(problems) != 1 || problems[0].Position.Line != 2 {
		t.Errorf("got %v, want one for bad", problems)
	}
}

func TestWhatCannotBeBound(t *testing.T) {
	system := boot(t, lib.Options{})
	for want, value := range map[string]any{
		"nil has no type": nil, "the function is nil": (func())(nil), "chan int": make(chan int), "complex128": func(complex128) {},
		"any number of arguments": fmt.Sprint,
	} {
		wantMessage(t, system.Bind("x", value), want)
	}
	wantMessage(t, system.Bind("two words", 1), "no white space")

	system, output := bound(t, "twice", struct{ URL, Url string }{})
	play(t, system, output, `url: twice => error: is ambiguous`)
}

func TestEachRequestBindsItsOwn(t *testing.T) {
	base, _ := bound(t, "order", (*Order)(nil))
	tally := map[string]int{}
	if err := errors.Join(base.Bind("rates", map[string]int{"vip": 10}), base.Bind("tally", tally, lib.Writable)); err != nil {
		t.Fatal(err)
	}
	wantStack(t, base, `: discount amount: order  " vip" at: rates *  100 / ;  : count! 1 " n" to: tally ;`)
	snapshot := mustSnapshot(t, base)
	for _, amount := range []int{120, 300} {
		system := restore(t, snapshot, lib.Options{})
		wantMessage(t, system.Call(t.Context(), "discount"), "order is nil")
		wantMessage(t, system.Call(t.Context(), "count!"), "tally was writable when the snapshot was taken")
		own := map[string]int{}
		if err := errors.Join(system.Bind("order", &Order{Amount: amount}), system.Bind("tally", own, lib.Writable)); err != nil {
			t.Fatal(err)
		}
		if wantStack(t, system, "discount count!", int64(amount/10)); own["n"] != 1 || len(tally) != 0 {
			t.Errorf("the request's tally is %v, and the snapshot's %v", own, tally)
		}
		system.Close()
	}
}

func TestForgettingABinding(t *testing.T) {
	system, output := bound(t, "x", 1)
	wantStack(t, system, "marker back")
	if err := system.Bind("x", &Customer{Name: "Ada"}); err != nil {
		t.Fatal(err)
	}
	play(t, system, output, `name: x type  back  x . => Ada1`)
	if err := errors.Join(system.Bind("x", 2), system.Bind("y", &Customer{Name: "Bo"})); err != nil {
		t.Fatal(err)
	}
	play(t, system, output, `x .  name: y type => 2 Bo`)
}

func TestInvoke(t *testing.T) {
	system := boot(t, lib.Options{})
	wantStack(t, system, `: quote { order n -- addr len total? customer } name: [ customer: order ]  total: order n s>f f*  true  customer: order ;`)
	system.Push(99)
	var (
		name     string
		total    float64
		ok       bool
		customer *Customer
	)
	order := sampleOrder()
	if err := system.Invoke(t.Context(), "quote", []any{order, 2}, &name, &total, &ok, &customer); err != nil || name != "Ada" || total != 46 || !ok || customer != order.Customer {
		t.Errorf("got %q %v %v %v, %v", name, total, ok, customer, err)
	}
	wantStack(t, system, "", 99)

	n, small := 7, int8(7)
	for want, invoke := range map[string]func() error{
		"dup left 2 cells and 0 floats, where ( -- n ) was wanted": func() error { return system.Invoke(t.Context(), "dup", []any{1}, &n) },
		"drop left 0 cells":            func() error { return system.Invoke(t.Context(), "drop", []any{1}, &n) },
		"fdup left 0 cells and 2":      func() error { return system.Invoke(t.Context(), "fdup", []any{1.5}, &total) },
		"stack underflow":              func() error { system.Push(5); return system.Invoke(t.Context(), "+", []any{1}, &n) },
		"does not fit in a cell":       func() error { return system.Invoke(t.Context(), "1+", []any{1 << 40}, &n) },
		"200 is out of range":          func() error { return system.Invoke(t.Context(), "dup", []any{200}, &small, &n) },
		"result 1 is not a pointer":    func() error { return system.Invoke(t.Context(), "dup", []any{1}, n) },
		"argument 1: a program cannot": func() error { return system.Invoke(t.Context(), "dup", []any{1i}) },
		"undefined word qoute":         func() error { return system.Invoke(t.Context(), "qoute", nil) },
	} {
		if wantMessage(t, invoke(), want); n != 7 || small != 7 {
			t.Fatalf("%s, yet a result was stored", want)
		}
	}
	if _, isThrow := errors.AsType[*vm.Error](system.Invoke(t.Context(), "abort", nil)); !isThrow {
		t.Error("a throw does not come out as one")
	}
}
