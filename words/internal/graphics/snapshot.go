package graphics

import (
	"maps"
	"slices"

	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/quickdraw"
)

// CopyFor keeps the port as it is, and all that the program holds.
func (g *Set) CopyFor(m *inside.Machine) inside.State {
	c := &Set{
		patterns: patternTable{slices.Clip(g.patterns.all), maps.Clone(g.patterns.own)},
		shapes:   g.shapes, pictures: g.pictures, fonts: g.fonts, panes: g.panes,
		portSize: g.portSize, givenPixels: g.givenPixels, extra: g.extra,
	}
	options := quickdraw.Options{}
	if m != nil {
		options = c.connect(m)
	} else if g.desktop != (Desktop{}) || len(g.panes.held) > 0 {
		g.m.Throw(codeUnsupported, "the program has opened the desktop")
	} else if g.port.Diverted() {
		g.m.Throw(codeRecording, "a polygon, a region or a picture is open")
	}
	c.port = g.port.Clone(options)
	c.shapes.held, c.panes.held, c.pictures.held, c.fonts.held = maps.Clone(g.shapes.held), nil, maps.Clone(g.pictures.held), maps.Clone(g.fonts.held)
	for handle, picture := range c.pictures.held {
		c.pictures.held[handle] = picture.(*quickdraw.Picture).Clone()
	}
	c.sans, c.mono = c.copyFont(g, g.sans), c.copyFont(g, g.mono)
	for handle, font := range c.fonts.held {
		c.fonts.held[handle] = c.copyFont(g, font.(*quickdraw.Font))
	}
	return c
}

// copyFont returns the set's copy of another's font, and has the port use that if the other's does.
func (g *Set) copyFont(from *Set, font *quickdraw.Font) *quickdraw.Font {
	clone := font.Clone()
	if from.port.Text.Font == font {
		g.port.Text.Font = clone
	}
	return clone
}
