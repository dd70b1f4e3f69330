package kernel

import (
	"fmt"

	"github.com/neonforth/neonforth/vm/internal/dict"
	"github.com/neonforth/neonforth/vm/internal/space"
)

func (k *kernel) defineAddressWords() {
	k.declare(dict.Gforth, []declaration{
		{".addr.", "( x -- )", "Print a token or an address in data space by the name of its word, and any other cell in hexadecimal.", ordinary, func(k *kernel) {
			k.Out.Print(k.describeAddress(k.Pop64()) + " ")
		}},
	})
}

func (k *kernel) describeAddress(x int64) string {
	address := space.Clamp(x)
	if w := k.Words.Lookup(address); w != nil && w.Name != "" {
		return "`" + w.Name
	}
	for i := k.Words.Count() - 1; i > 0 && address < k.Memory.Here() && !k.Words.BuiltIn(i); i-- {
		switch w := k.Words.At(i); {
		case w == nil || w.Name == "" || w.Body == 0 || w.Body > address:
		case w.Body == address:
			return "`" + w.Name
		default:
			return fmt.Sprintf("<%s+$%X>", w.Name, address-w.Body)
		}
	}
	return fmt.Sprintf("$%X", k.Memory.Width.Unsigned(x))
}
