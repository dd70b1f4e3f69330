package dict

import "github.com/neonforth/neonforth/vm/internal/code"

// Roughly how many bytes Go spends on each thing. The library's cost the program nothing.
const (
	wordCost = 400
	lineCost = 80
	undoCost = 64
)

// A keptLine is a line of source that words refer to, and how many words there were when it was charged.
type keptLine struct {
	line  *code.Line
	words int32
}

// Charge counts n bytes against the memory limit until the newest word is forgotten.
func (d *Dictionary) Charge(n int) { d.ChargeTo(d.words[len(d.words)-1], n) }

// ChargeTo is Charge until a given word is forgotten, or for good if that is nil.
func (d *Dictionary) ChargeTo(w *Word, n int) {
	if !d.Sealed() {
		return
	}
	d.memory.Charge(n)
	if w != nil && !d.Shared(w) {
		w.cost += n
	}
}

// Afford throws unless there is room to charge n bytes.
func (d *Dictionary) Afford(n int) {
	if d.Sealed() {
		d.memory.Charge(n)
		d.memory.Release(n)
	}
}

// Keep charges for a line of source that the newest word refers to, unless an older word has paid for it.
func (d *Dictionary) Keep(line *code.Line) {
	if cost := costOf(line); cost > 0 && d.Sealed() {
		d.Charge(cost)
		line.Charged, d.kept = true, append(d.kept, keptLine{line, d.Count()})
	}
}

func costOf(line *code.Line) int {
	if line == nil || line.Charged {
		return 0
	}
	return lineCost + len(line.Text)
}

// refund gives back what was charged since the word of an index was defined.
func (d *Dictionary) refund(first int32) {
	for _, w := range d.words[first:] {
		if w != nil {
			d.memory.Release(w.cost)
			w.cost = 0
		}
	}
	for last := len(d.kept) - 1; last >= 0 && d.kept[last].words > first; last-- {
		d.kept[last].line.Charged = false
		d.kept[last], d.kept = keptLine{}, d.kept[:last]
	}
}
