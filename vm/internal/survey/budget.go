package survey

import (
	"context"
	"errors"
	"time"

	"github.com/neonforth/neonforth/vm/internal/code"
	"github.com/neonforth/neonforth/vm/internal/source"
)

// pollsPerLook is how often the clock is read. A word that polls less is never stopped, however busy the computer is.
const pollsPerLook = 16

var errTooLong = errors.New("the word ran for too long")

// A budget is the context that a token runs in. The machine polls Err, so no timer is needed, and a browser has none
// that could interrupt. Only a token that has not been read before gets new time: text that is read again and again ends too.
type budget struct {
	context.Context
	limit    time.Duration
	polls    int
	deadline time.Time
	spent    bool
	overruns int

	furthest map[text]code.Place // token
	reached  map[text]int        // the last line that anything was parsed from
	fresh    bool                // the latest token was read for the first time
}

// A text is a file, however often it is included, or else one source.
type text struct {
	file   string
	serial int
}

func textOf(s *source.Source) text {
	if s.ID != 0 || s.Block != 0 {
		return text{file: s.Name}
	}
	return text{serial: s.Serial}
}

func (b *budget) Err() error {
	b.polls++
	if b.polls == pollsPerLook {
		// Once one word has been stopped, others are likely to be: a file of demonstrations is not to take minutes.
		b.deadline = time.Now().Add(b.limit >> min(b.overruns, 4))
	} else if b.polls%pollsPerLook == 0 && !b.spent {
		b.spent = time.Now().After(b.deadline)
	}
	if err := b.Context.Err(); err != nil || !b.spent {
		return err
	}
	return errTooLong
}

func (b *budget) renew() { b.polls, b.spent = 0, false }

// advance renews the time if a source's token is one that has not been read before, and reports whether it is.
func (b *budget) advance(s *source.Source) bool {
	b.fresh = b.furthest[textOf(s)].Precedes(s.Token)
	if b.fresh {
		b.furthest[textOf(s)] = s.Token
		b.renew()
	}
	return b.fresh
}

// reach renews the time at each new line, so that a word that skips or reads much text, such as [if], is never cut short.
func (b *budget) reach(s *source.Source) {
	if s.Line.Number > b.reached[textOf(s)] {
		b.reached[textOf(s)] = s.Line.Number
		b.renew()
	}
}
