package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/neonforth/neonforth/cmd/internal/player"
	"github.com/neonforth/neonforth/cmd/internal/webapp"
	"github.com/neonforth/neonforth/cmd/playground/internal/session"
)

const (
	module        = "github.com/neonforth/neonforth"
	workerPackage = module + "/cmd/playground/worker"
	// The name must not end in .gz, or some servers would have the browser unpack it first.
	packedRuntime = "runtime.bin"
)

// A builder runs the tools. After one step has failed, the others do nothing.
type builder struct {
	tools   string // the folder of package.json
	scratch string
	err     error
}

func build(log io.Writer) (site, error) {
	scratch, err := os.MkdirTemp("", "neonforth-playground-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	b := &builder{scratch: scratch}
	if b.tools = filepath.Join(b.run("go", "list", "-m", "-f", "{{.Dir}}", module), "cmd"); b.err != nil {
		return nil, fmt.Errorf("run this in a clone of neonforth, with Go installed: %w", b.err)
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return nil, errors.New("the page is built with npm, which is not installed: it comes with Node.js")
	}
	if b.librariesAreStale() {
		fmt.Fprintln(log, "Installing the page's libraries with npm.")
		b.run("npm", "ci")
	}
	fmt.Fprintln(log, "Building the playground.")
	b.bundle("esm", "playground.ts", "playground.css", "turnkey.ts", "turnkey.css")
	b.bundle("iife", "worker.ts") // it shares a script with Go's support file
	b.run("go", slices.Concat([]string{"build"}, workerFlags(), []string{"-o", filepath.Join(scratch, "worker.wasm"), workerPackage})...)
	s := b.assemble()
	return s, b.err
}

// workerFlags turns inlining off in the packages that have no hot loop, which makes the download smaller.
func workerFlags() []string {
	flags := []string{"-tags=wasmhost", "-trimpath", "-ldflags=-s"}
	cold := strings.Fields(`encoding/json fmt os/... reflect time image/jpeg image/png compress/... internal/poll
		github.com/go-text/... github.com/golang/freetype/truetype golang.org/x/image/font/sfnt golang.org/x/image/draw golang.org/x/text/...`)
	for _, folder := range strings.Fields("classes lib vm words words/internal/files words/internal/graphics cmd/internal/frames cmd/playground/...") {
		cold = append(cold, module+"/"+folder)
	}
	for _, name := range strings.Fields("advice check effect explain kernel machine optimise ssa survey symbols tools wasm") {
		cold = append(cold, module+"/vm/internal/"+name)
	}
	for _, pattern := range cold {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	return flags
}

// run returns what a tool prints.
func (b *builder) run(tool string, args ...string) string {
	if b.err != nil {
		return ""
	}
	var complaints bytes.Buffer
	command := exec.Command(tool, args...)
	command.Dir, command.Stderr, command.Env = b.tools, &complaints, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := command.Output()
	if err != nil {
		b.err = fmt.Errorf("%s %s: %w\n%s", tool, args[0], err, bytes.TrimSpace(complaints.Bytes()))
	}
	return strings.TrimSpace(string(output))
}

func (b *builder) bundle(format string, entries ...string) {
	args := []string{"run", "--silent", "bundle", "--", "--format=" + format, "--outdir=" + b.scratch}
	for _, name := range entries {
		args = append(args, "playground/page/"+name)
	}
	b.run("npm", args...)
}

func (b *builder) read(path ...string) (content []byte) {
	if b.err == nil {
		content, b.err = os.ReadFile(filepath.Join(path...))
	}
	return content
}

func (b *builder) librariesAreStale() bool {
	wanted, err := os.Stat(filepath.Join(b.tools, "package-lock.json"))
	if err != nil {
		return true
	}
	installed, err := os.Stat(filepath.Join(b.tools, "node_modules", ".package-lock.json"))
	return err != nil || installed.ModTime().Before(wanted.ModTime())
}

func (b *builder) assemble() site {
	goRoot := b.run("go", "env", "GOROOT")
	licences := b.licences()
	worker := slices.Concat(b.read(goRoot, "lib", "wasm", "wasm_exec.js"), b.read(b.scratch, "worker.js"))
	turnkey := b.page("turnkey.html", struct {
		Script   template.JS
		Style    template.CSS
		Licences string
	}{template.JS(b.read(b.scratch, "turnkey.js")), template.CSS(b.read(b.scratch, "turnkey.css")), licences})
	compiled := b.read(b.scratch, "worker.wasm")
	glossary, err := session.Glossary()
	if b.err = cmp.Or(b.err, err); b.err != nil {
		return nil
	}
	runtime := webapp.NewRuntime(compiled, worker, turnkey)
	var packed bytes.Buffer
	runtime.WithGlossary(glossary).Compress(&packed, gzip.BestCompression) // a buffer takes everything

	s := site{
		"playground.js":    b.read(b.scratch, "playground.js"),
		"playground.css":   b.read(b.scratch, "playground.css"),
		"licences.txt":     []byte(licences),
		packedRuntime:      packed.Bytes(),
		webapp.RuntimeName: runtime.File(),
	}
	s[indexName] = b.page(indexName, struct {
		Script, Style, Runtime string
		Examples               []example
	}{s.address("playground.js"), s.address("playground.css"), s.address(packedRuntime), b.examples(s)})
	return s
}

// address changes with a file's content, so that no cache mixes two builds.
func (s site) address(name string) string {
	return fmt.Sprintf("%s?%.6x", name, sha256.Sum256(s[name]))
}

// page fills in one of the templates.
func (b *builder) page(name string, data any) []byte {
	text := b.read(b.tools, "playground", "page", name)
	if b.err != nil {
		return nil
	}
	var page bytes.Buffer
	t, err := template.New(name).Funcs(template.FuncMap{"icon": func() template.HTML { return player.Icon }}).Parse(string(text))
	if b.err = err; err == nil {
		b.err = t.Execute(&page, data)
	}
	return page.Bytes()
}
