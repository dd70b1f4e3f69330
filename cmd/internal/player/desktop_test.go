package player

import (
	"errors"
	"image"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/neonforth/neonforth/words"
)

// seated returns a player whose program has windows, and a page that has sent it some messages.
func seated(t *testing.T, messages ...string) (*Player, *Page) {
	p := New(Options{})
	page, _ := p.Join()
	p.NextEvent(t.Context(), 0)
	for _, text := range messages {
		if err := page.Obey([]byte(text)); err != nil {
			t.Fatal(text, err)
		}
	}
	return p, page
}

func TestEventsComeInOrderAndALostPageLetsGo(t *testing.T) {
	p, page := seated(t, `{"type":"mouse","x":1}`, `{"type":"mouse","x":2}`, `{"type":"mouse","x":2,"on":true,"amount":2,"modifiers":512}`,
		`{"type":"key","key":"s","modifiers":256}`, `{"type":"wheel","x":2,"amount":-16}`)
	page.Leave()
	var got []words.Event
	e, err := p.NextEvent(t.Context(), -1)
	for ; err == nil; e, err = p.NextEvent(t.Context(), -1) {
		got = append(got, e)
	}
	at := image.Pt(2, 0)
	want := []words.Event{
		{Kind: words.MouseMoved, At: at}, {Kind: words.MouseDown, At: at, Amount: 2, Modifiers: 512},
		{Kind: words.KeyDown, Key: "s", Modifiers: 256}, {Kind: words.WheelTurn, At: at, Amount: -16}, {Kind: words.MouseUp, At: at},
	}
	if !slices.Equal(got, want) || !errors.Is(err, io.EOF) || p.KeyReady() {
		t.Errorf("got %v, and then %v", got, err)
	}
}

func TestOnlyTheUsersPageHasTheClipboard(t *testing.T) {
	p, user := seated(t, `{"type":"key","key":"c"}`)
	other, _ := p.Join()
	p.Copy("secret")
	pasted := make(chan string)
	go func() {
		text, _ := p.Paste(t.Context())
		pasted <- text
	}()
	for sent := ""; !strings.Contains(sent, `"copy":"secret"`) || !strings.Contains(sent, `"paste":true`); {
		update, _ := user.Next(t.Context())
		sent += string(update)
	}
	if update, _ := other.Next(t.Context()); strings.Contains(string(update), "secret") {
		t.Errorf("another page was sent %s", update)
	}
	user.Obey([]byte(`{"type":"paste","on":true,"text":"mine"}`))
	other.Obey([]byte(`{"type":"paste","on":true,"text":"theirs"}`))
	if text := <-pasted; text != "mine" {
		t.Errorf("pasted %q", text)
	}
}

func TestWindowsAtThePromptBeginNoLineAndOutlastTheirPage(t *testing.T) {
	p, page := seated(t)
	p.Idle(nil)
	page.Leave()
	done := p.Attend()
	p.Write([]byte("from a handler"))
	if _, err := p.NextEvent(t.Context(), time.Millisecond); err != nil || !p.status.Idle || !p.status.Attended {
		t.Errorf("%v, with the status %+v", err, p.status)
	}
	done()
	if p.Write([]byte("from a line")); p.status.Idle || p.status.Attended {
		t.Errorf("the status is %+v", p.status)
	}
}

func TestUnsavedWorkWaitsForItsUser(t *testing.T) {
	for _, typed := range []bool{false, true} {
		p, page := seated(t)
		if typed {
			page.Obey([]byte(`{"type":"key","key":"a"}`))
			p.NextEvent(t.Context(), 0)
		}
		p.SetUnsaved(true)
		page.Leave()
		if _, err := p.NextEvent(t.Context(), time.Millisecond); (err == nil) != typed {
			t.Errorf("typed %v: %v", typed, err)
		}
	}
}
