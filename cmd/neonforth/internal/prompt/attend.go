package prompt

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/neonforth/neonforth/vm"
)

// handlerPatience is how long Tab waits for a window's handler to finish. The editor reads no Ctrl-C meanwhile.
const handlerPatience = time.Second

// An attendant keeps the program's windows live while a line is typed, and lends the machine to the completer.
type attendant struct {
	errands atomic.Pointer[chan func()] // nil unless it is attending
}

// attend runs ask, and serve until that has returned. A bye in a handler cuts ask short.
func (a *attendant) attend(ctx context.Context, serve func(ctx, wanted context.Context) error, ask func(context.Context)) (err error) {
	errands, answered := make(chan func()), make(chan struct{})
	a.errands.Store(&errands)
	defer a.errands.Store(nil)
	asking, stopAsking := context.WithCancel(ctx)
	go func() {
		defer close(answered)
		defer stopAsking()
		ask(asking)
	}()
	for asking.Err() == nil {
		wanted, giveWay := context.WithCancel(asking)
		served := make(chan struct{})
		go func() {
			defer close(served)
			if failure := serve(ctx, wanted); failure != nil {
				err = failure
			}
			if _, leaving := errors.AsType[*vm.Exit](err); leaving {
				stopAsking()
			}
		}()
		errand := func() {}
		select {
		case errand = <-errands:
		case <-asking.Done():
		}
		giveWay()
		<-served
		errand()
	}
	<-answered
	return err
}

// borrow runs find while nothing else uses the machine. It gives up if a handler keeps that too long.
func (a *attendant) borrow(find func() []string) []string {
	errands := a.errands.Load()
	if errands == nil {
		return find()
	}
	found, late := make(chan []string, 1), time.After(handlerPatience)
	select {
	case *errands <- func() { found <- find() }:
	case <-late:
		return nil
	}
	select {
	case names := <-found:
		return names
	case <-late:
		return nil
	}
}
