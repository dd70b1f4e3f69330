package graphics

import (
	"fmt"
	"math"
	"strings"
	"time"
)

const (
	maxTuneText  = 1 << 13 // bytes
	maxTuneNotes = 1 << 10
)

// A note is a rest if it has no pitch.
type note struct {
	hertz float64
	beats int
}

func defineTuneWords(d definer) {
	d.word("queue-tone", "( hertz ms -- )", "Sound a note after those queued before it, and go on at once. 0 hertz is a rest.", func(g *Set) {
		length, hertz := g.popToneLength(), int(g.m.Pop())
		if hertz != 0 {
			g.within("frequency", hertz, lowestHertz, highestHertz)
		}
		g.options.Screen.QueueTone(float64(hertz), length)
	})
	d.word("queue-tune", "( addr len ms -- )", `Queue music such as "c e g c5 - . f#4", at so many ms a beat: - holds a note and . is a rest.`, func(g *Set) {
		beat, text := g.popToneLength(), g.m.PopBytes()
		g.within("tune length", len(text), 0, maxTuneText)
		notes, err := parseTune(string(text))
		if err != nil {
			g.m.Fail(codeGraphicsRange, err)
		}
		for _, n := range notes {
			g.options.Screen.QueueTone(n.hertz, time.Duration(n.beats)*beat)
		}
	})
	d.word("tones-left", "( -- ms )", "How long the queued tones have still to sound. With no window or recording it is 0.", func(g *Set) {
		g.push(int((g.options.Screen.QueueTone(0, 0) + time.Millisecond - 1).Milliseconds()))
	})
	d.word("stop-tones", "( -- )", "Silence the queued tones, and drop them.", func(g *Set) { g.options.Screen.Hush() })
}

func (g *Set) popToneLength() time.Duration {
	return time.Duration(g.popWithin("tone length", 0, longestSound*1000)) * time.Millisecond
}

func parseTune(text string) (notes []note, err error) {
	octave := 4
	for _, word := range strings.Fields(text) {
		switch {
		case word == "|": // a bar line is for the reader
		case word == "-" && len(notes) > 0:
			notes[len(notes)-1].beats++
		case word == "." || word == "-":
			notes = append(notes, note{0, 1})
		default:
			hertz, ok := pitchOf(word, &octave)
			if !ok {
				return nil, fmt.Errorf("%.20q is no note: write a to g, then # or b if it is sharp or flat, then an octave from 1 to 8 if that changes", word)
			}
			notes = append(notes, note{hertz, 1})
		}
	}
	if len(notes) > maxTuneNotes {
		return nil, fmt.Errorf("a tune can have at most %d notes, not %d", maxTuneNotes, len(notes))
	}
	return notes, nil
}

// pitchOf reads a note such as c, F#5 or bb3. Its octave holds for those that follow.
func pitchOf(word string, octave *int) (hertz float64, ok bool) {
	const scale, a4 = "c d ef g a b", 4*12 + 9
	semitone, rest := strings.IndexByte(scale, word[0]|0x20), word[1:]
	if semitone < 0 || word[0] < 'A' {
		return 0, false
	}
	if after, sharp := strings.CutPrefix(rest, "#"); sharp {
		semitone, rest = semitone+1, after
	} else if after, flat := strings.CutPrefix(rest, "b"); flat {
		semitone, rest = semitone-1, after
	}
	if len(rest) == 1 && '1' <= rest[0] && rest[0] <= '8' {
		*octave, rest = int(rest[0]-'0'), ""
	}
	return 440 * math.Exp2(float64(12**octave+semitone-a4)/12), rest == ""
}
