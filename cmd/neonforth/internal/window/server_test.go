package window

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

func TestGuards(t *testing.T) {
	t.Parallel()
	w := open(t, Options{})
	if !strings.HasPrefix(w.URL(), "http://127.0.0.1:") || open(t, Options{}).token == w.token {
		t.Errorf("%s is not on loopback with a token of its own", w.URL())
	}
	root, own := "http://"+w.host, "/"+w.token+"/"
	for _, c := range []struct {
		method, path, host, origin string
		want                       int
	}{
		{"GET", own, "", "", 200},
		{"GET", "/" + w.token, "", "", 200},
		{"GET", own + "page.js", "", root, 200},
		{"GET", own + "../server.go", "", "", 404},
		{"POST", own, "", "", 405},
		{"GET", "/", "", "", 403},
		{"GET", "/wrong/socket", "", root, 403},
		{"GET", own, "other.example", "", 403},
		{"GET", own, "", "http://other.example", 403},
		{"GET", own + "socket", "", "null", 403},
		{"GET", own + "socket", "", "", 403},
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
		`{"type":"mouse","x":1.5}`, `{"type":"mouse","y":-40000}`, `{"type":"key"}`,
		`{"type":"key","key":"a whole line"}`, `{"type":"step"` + strings.Repeat(" ", maxMessage) + `}`,
	} {
		v := dial(t, open(t, Options{}))
		v.until(anything)
		v.Write(v.ctx, websocket.MessageText, []byte(text))
		if _, _, err := v.Read(v.ctx); websocket.CloseStatus(err) < 0 {
			t.Errorf("%s: got %v, want the socket closed with a reason", text, err)
		}
	}
}

func TestPagesAreLimited(t *testing.T) {
	w, _ := watch(t)
	for range maxPages - 1 {
		dial(t, w).until(anything)
	}
	v := dial(t, w)
	if _, _, err := v.Read(v.ctx); websocket.CloseStatus(err) != websocket.StatusTryAgainLater {
		t.Errorf("one page too many got %v", err)
	}
}
