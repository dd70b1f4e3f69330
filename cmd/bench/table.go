package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"
	"time"
)

// A row holds the median times of one benchmark.
type row struct {
	name    string
	peer    time.Duration
	engines []time.Duration
}

func (r row) ratio(engine int) float64 { return float64(r.engines[engine]) / float64(r.peer) }

func writeTable(w io.Writer, peer string, engines []string, runs int, rows []row) {
	if len(rows) == 0 {
		return
	}
	line := func(cells []string) {
		for _, cell := range cells {
			fmt.Fprintf(w, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
		}
		fmt.Fprintln(w, "|")
	}
	heading := []string{fmt.Sprintf("median of %d", runs), filepath.Base(peer)}
	for _, engine := range engines {
		heading = append(heading, engine, "ratio")
	}
	line(heading)
	fmt.Fprintf(w, "|---|%s\n", strings.Repeat("--:|", len(heading)-1))
	for _, r := range rows {
		cells := []string{r.name, milliseconds(r.peer)}
		for i, took := range r.engines {
			cells = append(cells, milliseconds(took), fmt.Sprintf("%.2f", r.ratio(i)))
		}
		line(cells)
	}
	if len(rows) > 1 {
		cells := []string{"geometric mean", ""}
		for i := range engines {
			cells = append(cells, "", fmt.Sprintf("**%.2f**", geometricMean(rows, i)))
		}
		line(cells)
	}
	fmt.Fprintln(w)
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func geometricMean(rows []row, engine int) float64 {
	var logs float64
	for _, r := range rows {
		logs += math.Log(r.ratio(engine))
	}
	return math.Exp(logs / float64(len(rows)))
}
