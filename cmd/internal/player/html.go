//go:build !js

// A page has no use for this file, whose hash would bring Go's cryptography into the download.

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
	"path"
	"strings"
)

//go:embed page/*.js page/player.css
var files embed.FS

// importMap holds each module of the folder page as an address. They import one another as "#player/NAME", which this
// map resolves in a browser, and package.json for the playground's bundler.
func importMap() string {
	imports := map[string]string{}
	names, _ := fs.Glob(files, "page/*.js") // the pattern is valid
	for _, name := range names {
		imports["#player/"+path.Base(name)] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(embedded(name)))
	}
	text, _ := json.Marshal(map[string]map[string]string{"imports": imports}) // it has only strings
	return string(text)
}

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
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
%s
<style>%s</style>
<script type="importmap">%s</script>
<script type="module">%s</script>
<body>
<noscript>This page plays a run of a neonforth program, and needs JavaScript for that.</noscript>
`

// wholePage returns a page that is the player, and its content security policy. Start is a function of standalone.js.
func wholePage(title, start, connectTo string) (page, policy string) {
	style, imports := embedded("page/player.css"), importMap()
	script := fmt.Sprintf(`import { %s } from "#player/standalone.js"; %[1]s();`, start)
	policy = fmt.Sprintf("default-src 'none'; script-src %s %s data:; style-src %s; img-src data:; connect-src %s; base-uri 'none'; form-action 'none'",
		hashOf(imports), hashOf(script), hashOf(style), connectTo)
	return fmt.Sprintf(document, policy, html.EscapeString(title), Icon, style, imports, script), policy
}

// LivePage returns a page that takes its updates from the web socket "feed" beside it, and the policy to serve it with.
func LivePage(host string) (page, policy string) {
	return wholePage("neonforth", "showWindow", "ws://"+host)
}

// WriteHTML writes one page that plays the run so far, and needs no other file.
// The run is in it as the updates that a page would be sent, one a line, compressed and in base 64.
func (p *Player) WriteHTML(w io.Writer) error {
	defer p.lock()()
	start, _ := wholePage(p.status.Title, "showRecording", "'none'")
	if _, err := io.WriteString(w, start+`<script id="recording" type="application/gzip">`); err != nil {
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
