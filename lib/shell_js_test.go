package lib_test

import (
	"testing"

	"github.com/neonforth/neonforth/lib"
)

func TestABrowserStartsNoProgram(t *testing.T) {
	wantMessage(t, boot(t, lib.Options{}).Evaluate(t.Context(), "input", "sh echo"), "cannot start another program: a browser has none")
}
