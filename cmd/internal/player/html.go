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

const document = `<!doctype html>
<html lang="en" class="player-page">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src %s; style-src %s; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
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
	if _, err := fmt.Fprintf(w, document, hashOf(script), hashOf(style), html.EscapeString(p.status.Title), style, script); err != nil {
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
