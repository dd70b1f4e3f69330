package driver

import (
	"errors"
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/optimise"
)

// ErrSteps is behind the error of a program that has used up its steps.
var ErrSteps = errors.New("the program has used up its steps")

// steps is a program's budget of them. A limit of zero is none, and then they are not counted.
type steps struct {
	limit, taken int64
	meter        *optimise.Meter
}

// LimitSteps sets the budget. Step is the index of a word that calls CountStep.
// A driver must have a limit for all the machines that it serves, or for none.
func (d *Driver) LimitSteps(limit int64, step int32) {
	d.steps = steps{limit: limit}
	if limit != 0 {
		d.steps.meter = &optimise.Meter{Step: step, BuiltIn: d.words.Library}
	}
}

// CountStep stops the program if it has no step left.
func (d *Driver) CountStep() {
	if d.steps.limit == 0 || !d.words.Sealed() {
		return
	}
	if d.steps.taken >= d.steps.limit {
		d.faults.Stop(fmt.Errorf("%w: the limit is %d", ErrSteps, d.steps.limit))
	}
	d.steps.taken++
}

// Steps returns how many have been counted.
func (d *Driver) Steps() int64 { return d.steps.taken }
