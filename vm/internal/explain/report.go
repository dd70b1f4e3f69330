package explain

import (
	"fmt"
	"strings"

	"github.com/neonforth/neonforth/vm/internal/fault"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// Report returns a whole diagnostic: its headline, the source line with the token marked, and the calls
// that led there. Colour adds terminal escapes.
func Report(headline string, b *fault.Backtrace, colour bool) string {
	paint := func(style, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	var report strings.Builder
	fmt.Fprintln(&report, paint("1", headline))
	if line, marker := source.MarkedLine(b.Place); line != "" {
		fmt.Fprintf(&report, "    %s\n    %s\n", line, paint("1;31", marker))
	}
	for i, c := range b.Calls {
		switch at := paint("2", "at "+source.Printable(source.PositionOf(c.Place).String())); {
		case c.Word != "" && c.Place.Line == nil:
			fmt.Fprintf(&report, "  in %s\n", source.Printable(c.Word))
		case c.Word != "":
			fmt.Fprintf(&report, "  in %s %s\n", source.Printable(c.Word), at)
		case c.Place.Line != nil && c.Place.Line.Incidental:
			fmt.Fprintf(&report, "  in the string %s\n", source.Printable(source.Shorten(c.Place.Line.Text)))
		case c.Place != b.Place || i > 0:
			fmt.Fprintf(&report, "  from %s %s\n", source.Printable(source.Shorten(c.Place.Text())), at)
		}
		if c.Folded == 1 {
			fmt.Fprintln(&report, "  ... and 1 more call")
		} else if c.Folded > 1 {
			fmt.Fprintf(&report, "  ... and %d more calls\n", c.Folded)
		}
	}
	return report.String()
}
