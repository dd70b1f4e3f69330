package bind

import (
	"maps"
	"reflect"
	"slices"

	"github.com/neonforth/neonforth/classes"
	"github.com/neonforth/neonforth/vm"
)

const loanCost = 256 // bytes that Go spends on a loan, besides its value

// Loans are the objects that have no name, such as those for a field or a result. One lasts until the host's call
// returns, and after that while the stack has it.
type loans struct {
	byAddress map[vm.Cell]loan
	byPlace   map[place]vm.Cell
}

type loan struct {
	value
	place place
	class vm.Cell
	cost  int
}

// A place tells one of the host's values from all others, so that to reach it again makes no new object.
type place struct {
	kind     reflect.Type
	address  uintptr
	length   int
	writable bool
}

// variable is the length of a place that is the value's own address, and not that of its items.
const variable = -1

// placeOf gives the zero place for a value that is a copy.
func placeOf(v value) place {
	switch {
	case v.CanAddr():
		return place{v.Type(), v.Addr().Pointer(), variable, v.writable}
	case v.Kind() == reflect.Slice, v.Kind() == reflect.Map:
		return place{v.Type(), v.Pointer(), v.Len(), v.writable}
	}
	return place{}
}

// lend returns the object for a value.
func (b *binder) lend(v value) vm.Cell {
	l := loan{value: v, place: placeOf(v), class: b.classOf(v.Type()), cost: loanCost}
	if address, lent := b.loans.byPlace[l.place]; lent && b.m.ClassOf(address) == l.class {
		return address
	}
	if l.cost += int(v.Type().Size()); !v.CanAddr() && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) {
		l.cost += v.Len() * int(v.Type().Elem().Size()) // it may be a result that only this loan keeps alive
	}
	if b.loans.byAddress == nil {
		b.loans = loans{map[vm.Cell]loan{}, map[place]vm.Cell{}}
		b.m.BeforeEachRun(b.recall)
	}
	address := classes.NewHostObject(b.m, l.class)
	b.endLoan(address) // the program may have disposed of an older object there
	if !b.m.Hold(l.cost) {
		classes.DisposeHostObject(b.m, address, l.class)
		b.throw(codeAllocate, "out of memory: no room for another %v", v.Type())
	}
	if b.loans.byAddress[address] = l; l.place != (place{}) {
		b.loans.byPlace[l.place] = address
	}
	return address
}

func (b *binder) endLoan(address vm.Cell) {
	l := b.loans.byAddress[address]
	b.m.Release(l.cost)
	delete(b.loans.byAddress, address)
	if b.loans.byPlace[l.place] == address {
		delete(b.loans.byPlace, l.place)
	}
}

func (b *binder) takeBack(address vm.Cell) {
	classes.DisposeHostObject(b.m, address, b.loans.byAddress[address].class)
	b.endLoan(address)
}

// recallItems ends the loans of a slice's items from an index on, and of their parts, since those are about to move.
func (b *binder) recallItems(list value, from int) {
	item := list.Type().Elem()
	if !hasParts(item) {
		return
	}
	start, end := list.Pointer()+uintptr(from)*item.Size(), list.Pointer()+uintptr(list.Len())*item.Size()
	var moving []vm.Cell
	for at, address := range b.loans.byPlace {
		if at.length == variable && start <= at.address && at.address < end {
			moving = append(moving, address)
		}
	}
	slices.Sort(moving) // so that a run can be repeated
	for _, address := range moving {
		b.takeBack(address)
	}
}

// recall ends the loans that the stack does not have. It goes in order of address, so that a run can be repeated.
func (b *binder) recall() {
	if len(b.loans.byAddress) == 0 {
		return
	}
	stack := b.m.Stack64()
	slices.Sort(stack)
	for _, address := range slices.Sorted(maps.Keys(b.loans.byAddress)) {
		if _, held := slices.BinarySearch(stack, int64(address)); !held {
			b.takeBack(address)
		}
	}
}

// objectAt returns the struct, slice, array or map that an object stands for. What names its user in an error.
func (b *binder) objectAt(what string, address vm.Cell) value {
	if i, named := b.byAddress[address]; named {
		v := b.bound(i)
		if v.Value = reflect.Indirect(v.Value); !v.IsValid() {
			b.throw(codeNotObject, "%s is nil", b.bindings[i].name)
		}
		return v
	}
	l, lent := b.loans.byAddress[address]
	if !lent || b.m.ClassOf(address) != l.class {
		b.throw(codeNotObject, "%s takes an object of the host's, and %d is none, or has outlasted the call that gave it", what, address)
	}
	return l.value
}
