package main

import (
	"cmp"
	"os"
	"slices"

	"github.com/neonforth/neonforth/lib"
	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
)

// options returns those that the command line gives to any system, whether it is to run the program or to check it.
func (c *config) options() lib.Options {
	options := lib.Options{
		Sources: sources{c}, Carried: c.data, Args: append([]string{c.name}, c.args...),
		Memory: c.memory, CellBits: c.cellBits, Engine: c.engine, Size: c.picture.Size, FrameRule: c.frameRule, Dialect: c.typed(),
	}
	if cmp.Or(c.first, c.typed()) == vm.Standard && c.memory == 0 { // Gforth's heap has no limit
		options.Memory = 1 << 30
	}
	if !c.sandbox {
		options.Files, options.Getenv = new(disk), os.Getenv
	}
	return options
}

// boot returns a system that has the command's own word too.
func (c *config) boot(options lib.Options, window func(*vm.Machine)) (*lib.System, error) {
	system, err := lib.New(options)
	if err != nil {
		return nil, err
	}
	m := inside.Of(system.Machine())
	m.Autoload(inside.NeonList, slices.Values([]string{"show-window"}), func() {
		m.Define("show-window", "( -- )", "Show the picture live in a browser.", window)
	})
	return system, nil
}
