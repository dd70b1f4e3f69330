package player

import "time"

const (
	maxTone  = 10 * time.Second
	maxTune  = 5 * time.Minute
	maxTones = 1024 // in the tune, and on their way to one page
)

// A tune is the queued tones. The page plays them; this only keeps count.
type tune struct {
	lengths []time.Duration // of what is left
	passed  time.Duration   // in the run, since the count
	counted time.Time
}

// left brings the count up to date. A page plays on while the program computes or waits for a key, so real time counts too.
func (t *tune) left(speed float64) (left time.Duration) {
	gone := max(t.passed, time.Duration(float64(min(time.Since(t.counted), time.Hour))*speed))
	t.passed, t.counted = 0, time.Now()
	for len(t.lengths) > 0 && t.lengths[0] <= gone {
		gone, t.lengths = gone-t.lengths[0], t.lengths[1:]
	}
	if len(t.lengths) > 0 {
		t.lengths[0] -= gone
	}
	for _, length := range t.lengths {
		left += length
	}
	return left
}

func audible(hz float64) bool { return hz >= 20 && hz <= 20000 }

// Tone starts a tone of hz cycles a second that lasts d, scaled as Wait scales it, and at most
// ten seconds. It returns at once: follow it with Wait to play a tune. An inaudible pitch is a rest.
func (p *Player) Tone(hz float64, d time.Duration) {
	if audible(hz) && d > 0 {
		defer p.change()()
		p.sound(tone{Hz: hz, Seconds: min(d, maxTone).Seconds()})
	}
}

// QueueTone is Tone for one that is to follow those queued before it. It returns how long they all will last.
// A tone that does not fit the queue is dropped.
func (p *Player) QueueTone(hz float64, d time.Duration) time.Duration {
	defer p.change()()
	left := p.tune.left(p.status.Speed)
	if d = min(d, maxTone); d <= 0 || left+d > maxTune || len(p.tune.lengths) == maxTones {
		return left
	}
	if !audible(hz) {
		hz = 0
	}
	p.tune.lengths = append(p.tune.lengths, d)
	p.sound(tone{Hz: hz, Seconds: d.Seconds(), Queued: true})
	return left + d
}

// Hush stops the queued tones.
func (p *Player) Hush() {
	defer p.change()()
	if len(p.tune.lengths) > 0 {
		p.tune = tune{}
		p.sound(tone{Hush: true})
	}
}

func (p *Player) sound(t tone) {
	p.reel.sound(t)
	t.Seconds = min(t.Seconds/p.status.Speed, maxTone.Seconds())
	for page := range p.pages {
		if t.Hush && len(page.tones) == maxTones {
			page.tones = nil
		}
		if len(page.tones) < maxTones && (t.Hush || !p.status.Hurried) {
			page.tones = append(page.tones, t)
		}
	}
}
