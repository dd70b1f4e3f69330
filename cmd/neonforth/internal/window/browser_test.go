package window

import (
	"fmt"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/neonforth/neonforth/cmd/internal/browsertest"
)

func TestInBrowser(t *testing.T) {
	page := browsertest.Start(t)
	const title = `<b>"towers"</b> & <script>x</script>`
	w := open(t, Options{Title: title, Size: image.Pt(512, 342), Patience: time.Minute})
	program := background(func() error {
		for n := 1; !w.Mouse().Down; n++ {
			if err := w.Show(t.Context(), numbered(n)); err != nil {
				return err
			}
		}
		return nil
	})
	page.Load(w.URL())
	page.WaitText("title", title)

	page.Type(" ")
	page.WaitText("state", "Paused")
	w.mu.Lock()
	paused := w.status.Frame
	w.mu.Unlock()
	for n := paused + 1; n <= paused+2; n++ {
		page.Click("step")
		page.WaitText("counter", fmt.Sprint("Frame ", n))
		page.WantPicture(numbered(n))
	}
	if scale := page.Eval("picture.getBoundingClientRect().width * devicePixelRatio / picture.width"); scale != "2" {
		t.Errorf("a pixel is %s of the screen's, want 2", scale)
	}

	// The slider is the first stop after the picture.
	page.Type(kb.Tab + kb.ArrowLeft)
	page.WaitText("counter", fmt.Sprintf("Frame %d of %d", paused+1, paused+2))
	page.WantPicture(numbered(paused + 1))

	page.Click("pause")
	page.WaitText("state", "Live")
	page.ClickPixel(511, 17)
	finish(t, program)
	if at := w.Mouse().At; at != image.Pt(511, 17) {
		t.Errorf("the click came at %v, want (511,17)", at)
	}

	w.KeyReady()
	page.Type(" q" + kb.ArrowUp + kb.Enter)
	wantKeys(t, w, " q\x1b[A\r")

	page.Eval(`OscillatorNode.prototype.start = function () { document.body.append(
		Object.assign(document.createElement("i"), { id: "heard", textContent: this.frequency.value })) }`)
	page.Eval(`OscillatorNode.prototype.stop = () => {}`)
	w.Tone(440, time.Millisecond)

	colours := image.NewRGBA(image.Rect(0, 0, 40, 30))
	for i := range 40 * 30 {
		colours.Set(i%40, i/40, color.RGBA{uint8(i), uint8(i / 5), 200, 255})
	}
	w.Show(t.Context(), colours)
	w.End(t.Context())
	w.Close()
	if state := page.Text("state"); state != "Ended" {
		t.Errorf("after End the page says %q", state)
	}
	page.WantPicture(colours)
	if hz := page.Text("heard"); hz != "440" {
		t.Errorf("the page played %s Hz, want 440", hz)
	}
}
