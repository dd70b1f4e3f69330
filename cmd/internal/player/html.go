package player

import (
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"strings"
)

//go:embed page/*.js page/player.css
var files embed.FS

// Script returns the page's code as one ES module, which exports mountPlayer, showWindow and showRecording.
// It is the modules in the folder page end to end, so they keep each import on one line,
// give no two things one name, and use nothing of another's while they load.
func Script() string {
	var script strings.Builder
	names, _ := fs.Glob(files, "page/*.js") // the pattern is valid
	for _, name := range names {
		for line := range strings.Lines(embedded(name)) {
			if !strings.HasPrefix(line, "import ") {
				script.WriteString(line)
			}
		}
	}
	return script.String()
}

// Style returns the page's style sheet.
func Style() string { return embedded("page/player.css") }

// embedded gives lines the ending that a browser would, which a policy's hash depends on.
func embedded(name string) string {
	text, _ := files.ReadFile(name)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Icon is the element that gives a page its icon. Without one, a browser would ask for a file.
const Icon = `<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'%3E%3Cpath d='M9 6h6M6 12h12M3 18h18' stroke='%23e0457f' stroke-width='4.5' stroke-linecap='round'/%3E%3C/svg%3E">`

const document = `<!doctype html>
<html lang="en" class="player-page">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
%s
<style>%s</style>
<script type="module">%s</script>
<body>
<noscript>This page plays a run of a neonforth program, and needs JavaScript for that.</noscript>
<script id="recording" type="application/gzip">`

// WriteHTML writes one page that plays the run so far, and needs no other file.
// The run is in it as the updates that a page would be sent, one a line, compressed and in base 64.
func (p *Player) WriteHTML(w io.Writer) error {
	defer p.lock()()
	script, style := Script()+"showRecording();\n", Style()
	if _, err := fmt.Fprintf(w, document, hashOf(script), hashOf(style), html.EscapeString(p.status.Title), Icon, style, script); err != nil {
		return err
	}
	text := base64.NewEncoder(base64.StdEncoding, w)
	compressed := gzip.NewWriter(text)
	for page := (&Page{player: p}); page.behind(); {
		if err := json.NewEncoder(compressed).Encode(page.update()); err != nil {
			return err
		}
	}
	if err := errors.Join(compressed.Close(), text.Close()); err != nil {
		return err
	}
	_, err := io.WriteString(w, "</script>\n</body>\n</html>\n")
	return err
}

// hashOf names an inline script or style sheet in a content security policy.
func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
