package bind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

const entryCost = 48 // bytes that a map spends on an entry, besides its key and its item

// collectionMethods returns the methods that the library's collections have, as far as they suit a type.
func collectionMethods(t reflect.Type) []method {
	if t.Kind() == reflect.Struct {
		return nil
	}
	methods := []method{{"size:", "( -- n )", "The number of items.", false, func(b *binder, what string, v value) {
		b.push(what, v.part(reflect.ValueOf(v.Len())))
	}}}
	switch {
	case passable(t.Elem()) != nil:
		return methods
	case t.Kind() != reflect.Map:
		return append(methods, listMethods(t)...)
	case slices.Contains([]form{asSigned, asUnsigned, asText}, formOf(t.Key())) && t.Key().Kind() != reflect.Pointer:
		return append(methods, mapMethods(t)...)
	}
	return methods
}

func listMethods(t reflect.Type) []method {
	item, index := []reflect.Type{t.Elem()}, []reflect.Type{reflect.TypeFor[int]()}
	methods := []method{
		{"at:", effect(index, item), "The item at an index.", false, func(b *binder, what string, list value) {
			b.push(what, list.part(list.Index(b.popIndex(list))))
		}},
		{"last:", effect(nil, item), "The last item.", false, func(b *binder, what string, list value) {
			if list.Len() == 0 {
				b.throw(codeEmpty, "the collection is empty")
			}
			b.push(what, list.part(list.Index(list.Len()-1)))
		}},
		{"indexof:", "( i*x -- i true | false )", "Find the first item that equals one.", false, (*binder).findItem},
		{"each:", "( xt -- )", "Run xt " + effect(item, nil) + " on each item.", false, func(b *binder, what string, list value) {
			xt := b.m.Pop()
			for i := 0; i < list.Len(); i++ {
				b.push(what, list.part(list.Index(i)))
				b.visit(xt)
			}
		}},
		{"print:", "( -- )", "Print the items.", false, func(b *binder, _ string, list value) {
			for i := range list.Len() {
				b.print(list.Index(i))
			}
		}},
		{"to:", effect(slices.Concat(item, index), nil), "Store at an index.", true, func(b *binder, what string, list value) {
			b.store(what, list.Index(b.popIndex(list)), b.popToKeep(what, t.Elem()))
		}},
	}
	if t.Kind() == reflect.Array {
		return methods
	}
	itemCost := 2 * max(int(t.Elem().Size()), 1) // append leaves room to spare
	return append(methods,
		method{"add:", effect(item, nil), "Append an item.", true, func(b *binder, what string, list value) {
			b.requirePointer(what, list.Value)
			added := b.popToKeep(what, t.Elem())
			b.charge(itemCost)
			if list.Len() == list.Cap() {
				b.recallItems(list, 0)
			}
			list.Set(reflect.Append(list.Value, added))
		}},
		method{"remove:", "( i -- )", "Remove the item at an index. Those after it move down.", true, func(b *binder, what string, list value) {
			i := b.popIndex(list)
			b.requirePointer(what, list.Value)
			b.refund(itemCost + textSize(list.Index(i)))
			b.recallItems(list, i)
			reflect.Copy(list.Slice(i, list.Len()), list.Slice(i+1, list.Len()))
			list.Index(list.Len() - 1).SetZero()
			list.SetLen(list.Len() - 1)
		}},
		method{"clear:", "( -- )", "Remove every item.", true, func(b *binder, what string, list value) {
			b.requirePointer(what, list.Value)
			for _, item := range list.Seq2() {
				b.refund(itemCost + textSize(item))
			}
			b.recallItems(list, 0)
			list.SetZero()
		}},
	)
}

func (b *binder) visit(xt int32) {
	b.m.Poll()
	b.m.Execute(xt)
}

func (b *binder) popIndex(list value) int {
	i := b.m.Pop64()
	if list.Len() == 0 {
		b.throw(codeIndex, "index %d is out of range: the collection is empty", i)
	} else if i < 0 || i >= int64(list.Len()) {
		b.throw(codeIndex, "index %d is outside 0..%d", i, list.Len()-1)
	}
	return int(i)
}

func (b *binder) findItem(what string, list value) {
	wanted := b.pop(what, list.Type().Elem()).Value
	for i := range list.Len() {
		item := list.Index(i)
		if item.Kind() == reflect.Interface {
			item = item.Elem()
		}
		if b.m.Poll(); same(item, wanted, false) || formOf(wanted.Type()) == asText && reflect.DeepEqual(item.Interface(), wanted.Interface()) {
			b.m.Push64(int64(i))
			b.m.PushFlag(true)
			return
		}
	}
	b.m.PushFlag(false)
}

// print shows no more of an object than its type, since Go's own printing would show what is not exported.
func (b *binder) print(v reflect.Value) {
	if b.m.Poll(); v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch v = reflect.Indirect(v); {
	case !v.IsValid():
		b.m.Print("nil ")
	case v.Kind() == reflect.String:
		b.m.Print(`"` + v.String() + `" `)
	case formOf(v.Type()) == asText:
		b.m.Print(`"` + string(v.Bytes()) + `" `)
	case formOf(v.Type()) == asFlag, formOf(v.Type()) == asSigned, formOf(v.Type()) == asUnsigned, formOf(v.Type()) == asFloat:
		b.m.Print(fmt.Sprint(v, " "))
	default:
		b.m.Print(cmp.Or(v.Type().Name(), v.Type().String()) + " ")
	}
}

func mapMethods(t reflect.Type) []method {
	item, key := []reflect.Type{t.Elem()}, []reflect.Type{t.Key()}
	cost := entryCost + int(t.Key().Size()+t.Elem().Size())
	remove := func(b *binder, table value, k reflect.Value) {
		if old := table.MapIndex(k); old.IsValid() {
			b.refund(cost + textSize(k) + textSize(old))
			table.SetMapIndex(k, reflect.Value{})
		}
	}
	popKnownKey := func(b *binder, what string, table value) reflect.Value {
		k := b.pop(what, t.Key()).Value
		if table.MapIndex(k).IsValid() {
			return k
		} else if k.Kind() == reflect.String {
			b.throw(codeNoKey, "there is no key %.60q", k.String())
		}
		b.throw(codeNoKey, "there is no key %d", k.Interface())
		return k
	}
	return []method{
		{"has:", effect(key, []reflect.Type{reflect.TypeFor[bool]()}), "Is the key there?", false, func(b *binder, what string, table value) {
			b.m.PushFlag(table.MapIndex(b.pop(what, t.Key()).Value).IsValid())
		}},
		{"at:", effect(key, item), "The item of a key, which must be there.", false, func(b *binder, what string, table value) {
			b.push(what, table.part(table.MapIndex(popKnownKey(b, what, table))))
		}},
		{"find:", "( i*x -- j*x true | false )", "The item of a key, if it is there.", false, func(b *binder, what string, table value) {
			found := table.MapIndex(b.pop(what, t.Key()).Value)
			if found.IsValid() {
				b.push(what, table.part(found))
			}
			b.m.PushFlag(found.IsValid())
		}},
		{"each:", "( xt -- )", "Run xt " + effect(slices.Concat(item, key), nil) + " on each item and its key, the least key first.", false, func(b *binder, what string, table value) {
			xt := b.m.Pop()
			for _, k := range sortedKeys(table.Value) {
				if found := table.MapIndex(k); found.IsValid() {
					b.push(what, table.part(found))
					b.push(what, table.part(k))
					b.visit(xt)
				}
			}
		}},
		{"print:", "( -- )", "Print each key and its item.", false, func(b *binder, _ string, table value) {
			for _, k := range sortedKeys(table.Value) {
				b.print(k)
				b.print(table.MapIndex(k))
			}
		}},
		{"to:", effect(slices.Concat(item, key), nil), "Store under a key.", true, func(b *binder, what string, table value) {
			k, kept := b.popToKeep(what, t.Key()), b.popToKeep(what, t.Elem())
			if table.IsNil() {
				b.store(what, table.Value, reflect.MakeMap(t))
			}
			b.charge(cost)
			remove(b, table, k)
			table.SetMapIndex(k, kept)
		}},
		{"remove:", effect(key, nil), "Remove a key, which must be there.", true, func(b *binder, what string, table value) {
			remove(b, table, popKnownKey(b, what, table))
		}},
		{"clear:", "( -- )", "Remove every key.", true, func(b *binder, _ string, table value) {
			for _, k := range table.MapKeys() {
				remove(b, table, k)
			}
		}},
	}
}

// sortedKeys makes the order the same in every run.
func sortedKeys(table reflect.Value) []reflect.Value {
	keys := table.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int {
		switch formOf(a.Type()) {
		case asSigned:
			return cmp.Compare(a.Int(), b.Int())
		case asUnsigned:
			return cmp.Compare(a.Uint(), b.Uint())
		}
		return cmp.Compare(a.String(), b.String())
	})
	return keys
}
