package window

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const timeout = 20 * time.Second

func open(t *testing.T, options Options) *Window {
	t.Helper()
	w, err := Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { w.Close() })
	return w
}

// numbered returns a picture that differs for each n.
func numbered(n int) *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, 512, 342), color.Palette{color.White, color.Black})
	for i := n; i < len(picture.Pix); i += n + 2 {
		picture.Pix[i] = 1
	}
	return picture
}

func background(f func() error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- f() }()
	return done
}

func result(t *testing.T, done <-chan error) error {
	t.Helper()
	select {
	case err := <-done:
		return err
	case <-time.After(timeout):
		t.Fatal("the program is still blocked")
		return nil
	}
}

func finish(t *testing.T, done <-chan error) {
	t.Helper()
	if err := result(t, done); err != nil {
		t.Fatal(err)
	}
}

func wantBlocked(t *testing.T, done <-chan error) {
	t.Helper()
	select {
	case err := <-done:
		t.Fatalf("the program went on, with error %v", err)
	case <-time.After(3 * frameGap):
	}
}

func wantKeys(t *testing.T, w *Window, want string) {
	t.Helper()
	got := make([]byte, len(want))
	finish(t, background(func() (err error) {
		for i := 0; i < len(got) && err == nil; i++ {
			got[i], err = w.Key(t.Context())
		}
		return err
	}))
	if string(got) != want {
		t.Errorf("the program read %q, want %q", got, want)
	}
}

// A viewer plays the page's part.
type viewer struct {
	t   *testing.T
	ctx context.Context
	*websocket.Conn
}

func dial(t *testing.T, w *Window) viewer {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, w.URL()+"socket", &websocket.DialOptions{
		HTTPHeader: http.Header{"Origin": {"http://" + w.host}},
	})
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { conn.CloseNow() })
	return viewer{t, ctx, conn}
}

// watch returns a window with a viewer who has seen its first update.
func watch(t *testing.T) (*Window, viewer) {
	t.Helper()
	t.Parallel()
	w := open(t, Options{})
	v := dial(t, w)
	v.until(anything)
	return w, v
}

func anything(update) bool { return true }

func (v viewer) send(messages ...message) {
	v.t.Helper()
	for _, m := range messages {
		if err := wsjson.Write(v.ctx, v.Conn, m); err != nil {
			v.t.Fatal(err)
		}
	}
}

// until answers updates up to the first that is wanted, and returns it.
func (v viewer) until(wanted func(update) bool) update {
	v.t.Helper()
	for {
		var u update
		if err := wsjson.Read(v.ctx, v.Conn, &u); err != nil {
			v.t.Fatal(err)
		}
		v.send(message{Type: "seen"})
		if wanted(u) {
			return u
		}
	}
}

func (v viewer) pause() {
	v.t.Helper()
	v.send(message{Type: "pause", On: true})
	v.until(func(u update) bool { return u.Paused })
}

// settle returns when the window has obeyed all that was sent.
func (v viewer) settle() {
	v.t.Helper()
	for _, speed := range []float64{2, 1} {
		v.send(message{Type: "speed", Speed: speed})
		v.until(func(u update) bool { return u.Speed == speed })
	}
}

func (v viewer) wantFrame(n int) update {
	v.t.Helper()
	u := v.until(func(u update) bool { return u.Frame >= n })
	got, err := png.Decode(bytes.NewReader(u.PNG))
	if err != nil || u.Frame != n || !bytes.Equal(got.(*image.Paletted).Pix, numbered(n).Pix) {
		v.t.Fatalf("got frame %d (%v), want the pixels of frame %d", u.Frame, err, n)
	}
	return u
}

func play(ctx context.Context, w *Window, frames int) <-chan error {
	return background(func() (err error) {
		for n := 1; n <= frames && err == nil; n++ {
			err = w.Show(ctx, numbered(n))
		}
		return err
	})
}

func key(k string) message { return message{Type: "key", Key: k} }
