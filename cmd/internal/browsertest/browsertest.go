// Package browsertest drives the window's page in headless Chromium. Only tests import it.
//
// The page's parts have the ids picture, title, state, counter, slider, pause, step, hurry, speed
// and save. Every method fails the test if it cannot do its job.
package browsertest

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const patience = 30 * time.Second

// A Page is a tab in a browser of its own, which ends with the test.
type Page struct {
	t   testing.TB
	ctx context.Context
}

// Start starts a browser on a blank page. Where there is none it skips the test, unless CI is set.
func Start(t testing.TB) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to run as root with it
		chromedp.WindowSize(1200, 1020),
	)
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	// The browser lives as long as the context of its first action, so that one has no deadline.
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	return &Page{t, ctx}
}

func findBrowser(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("CI is set, but chromium is not on PATH")
	}
	t.Skip("chromium is not on PATH")
	return ""
}

func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Load goes to url.
func (p *Page) Load(url string) {
	p.t.Helper()
	run(p, "loading the page", chromedp.Navigate(url))
}

// Eval returns the value of a JavaScript expression, as a string.
func (p *Page) Eval(expression string) string {
	p.t.Helper()
	return run(p, expression, chromedp.Evaluate[string]("String("+expression+")"))
}

// Text returns the text of the element with this id.
func (p *Page) Text(id string) string {
	p.t.Helper()
	return p.Eval(fmt.Sprintf("document.getElementById(%q).textContent", id))
}

// WaitText waits until the element with this id reads want.
func (p *Page) WaitText(id, want string) {
	p.t.Helper()
	for start := time.Now(); p.Text(id) != want; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			p.t.Fatalf("#%s reads %q, want %q", id, p.Text(id), want)
		}
	}
}

// Click clicks the element with this id.
func (p *Page) Click(id string) {
	p.t.Helper()
	run(p, "clicking #"+id, chromedp.Click(chromedp.CSS("#"+id)))
}

// ClickPixel clicks a pixel of the picture.
func (p *Page) ClickPixel(x, y int) {
	p.t.Helper()
	at := run(p, "finding the pixel", chromedp.Evaluate[[2]float64](fmt.Sprintf(`{
		const canvas = document.getElementById("picture"), box = canvas.getBoundingClientRect();
		[box.left + (%d + .5) * box.width / canvas.width, box.top + (%d + .5) * box.height / canvas.height]
	}`, x, y)))
	run(p, "clicking the picture", chromedp.MouseClickXY(at[0], at[1]))
}

// Type presses keys. Package github.com/chromedp/chromedp/kb names the special ones.
func (p *Page) Type(keys string) {
	p.t.Helper()
	run(p, "typing", chromedp.KeyEvent(keys))
}

// Picture returns the pixels of the canvas.
func (p *Page) Picture() image.Image {
	p.t.Helper()
	data := p.Eval(`document.getElementById("picture").toDataURL().split(",")[1]`)
	picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewBufferString(data)))
	if err != nil {
		p.t.Fatalf("reading the canvas: %v", err)
	}
	return picture
}

// WantPicture fails the test unless the canvas has exactly want's pixels.
func (p *Page) WantPicture(want image.Image) {
	p.t.Helper()
	got := p.Picture()
	if got.Bounds() != want.Bounds() {
		p.t.Fatalf("the canvas is %v, want %v", got.Bounds(), want.Bounds())
	}
	for y := range got.Bounds().Dy() {
		for x := range got.Bounds().Dx() {
			if color.RGBAModel.Convert(got.At(x, y)) != color.RGBAModel.Convert(want.At(x, y)) {
				p.t.Fatalf("pixel %d,%d is %v, want %v", x, y, got.At(x, y), want.At(x, y))
			}
		}
	}
}
