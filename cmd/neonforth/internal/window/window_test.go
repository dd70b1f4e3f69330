package window

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/neonforth/neonforth/cmd/internal/player"
)

func open(t *testing.T, options player.Options) *Window {
	t.Helper()
	w, err := Open(player.New(options))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { w.Close() })
	return w
}

func dial(t *testing.T, w *Window) (context.Context, *websocket.Conn) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, w.URL()+"feed", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://" + w.host}}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.CloseNow() })
	return ctx, conn
}

func TestGuards(t *testing.T) {
	t.Parallel()
	w := open(t, player.Options{})
	if !strings.HasPrefix(w.URL(), "http://127.0.0.1:") || open(t, player.Options{}).token == w.token {
		t.Errorf("%s is not on loopback with a token of its own", w.URL())
	}
	root, own := "http://"+w.host, "/"+w.token+"/"
	for _, c := range []struct {
		method, path, host, origin string
		want                       int
	}{
		{"GET", own, "", "", 200},
		{"GET", "/" + w.token, "", "", 200},
		{"GET", own, "", root, 200},
		{"GET", own + "../server.go", "", "", 404},
		{"POST", own, "", "", 405},
		{"GET", "/", "", "", 403},
		{"GET", "/wrong/feed", "", root, 403},
		{"GET", own, "other.example", "", 403},
		{"GET", own, "", "http://other.example", 403},
		{"GET", own + "feed", "", "null", 403},
		{"GET", own + "socket", "", root, 404},
		{"GET", own + "feed", "", "", 403},
		{"GET", own + "feed", "", "http://other.example", 403},
	} {
		request, _ := http.NewRequest(c.method, root+c.path, nil)
		request.Host = c.host
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		policy := response.Header.Get("Content-Security-Policy")
		if response.StatusCode != c.want || !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%v: got %d with policy %q", c, response.StatusCode, policy)
		}
	}
}

func TestBadMessagesDisconnect(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		`1 2 +`, `{"type":"evaluate"}`, `{"type":"speed"}`, `{"type":"speed","speed":1e9}`,
		`{"type":"mouse","x":1.5}`, `{"type":"mouse","y":-40000}`, `{"type":"key"}`, `{"type":"release"}`, `{"type":"shortcut","key":"q"}`,
		`{"type":"key","key":"a whole line"}`, `{"type":"step"` + strings.Repeat(" ", 256) + `}`,
		`{"type":"line","text":"\u001b[2J"}`, `{"type":"line","text":"` + strings.Repeat("x", player.MaxMessage) + `"}`,
	} {
		ctx, conn := dial(t, open(t, player.Options{}))
		conn.Read(ctx)
		conn.Write(ctx, websocket.MessageText, []byte(text))
		if _, _, err := conn.Read(ctx); websocket.CloseStatus(err) < 0 {
			t.Errorf("%.50s: got %v, want the socket closed with a reason", text, err)
		}
	}
}

func TestPagesAreLimited(t *testing.T) {
	t.Parallel()
	w := open(t, player.Options{})
	for n := 1; n <= 9; n++ {
		ctx, conn := dial(t, w)
		if _, _, err := conn.Read(ctx); (websocket.CloseStatus(err) == websocket.StatusTryAgainLater) != (n == 9) {
			t.Errorf("page %d got %v", n, err)
		}
	}
}
