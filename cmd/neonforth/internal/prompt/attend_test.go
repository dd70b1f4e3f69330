package prompt

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/neonforth/neonforth/vm"
)

func TestTheCompleterHasTheMachineToItself(t *testing.T) {
	var a attendant
	inUse, began := false, make(chan struct{}, 2)
	serve := func(_, wanted context.Context) error {
		inUse = true
		began <- struct{}{}
		<-wanted.Done()
		inUse = false
		return nil
	}
	err := a.attend(t.Context(), serve, func(context.Context) {
		<-began
		names := a.borrow(func() []string {
			if inUse {
				return nil
			}
			return []string{"dup"}
		})
		if !slices.Equal(names, []string{"dup"}) {
			t.Errorf("the completer got %q", names)
		}
		<-began // the windows are live again
	})
	if err != nil || inUse {
		t.Errorf("%v, and the machine is in use: %v", err, inUse)
	}
}

func TestAHandlersByeEndsTheWaitForALine(t *testing.T) {
	bye := &vm.Exit{Status: 3}
	err := new(attendant).attend(t.Context(), func(_, _ context.Context) error { return bye }, func(ctx context.Context) { <-ctx.Done() })
	if !errors.Is(err, bye) {
		t.Errorf("got %v", err)
	}
}
