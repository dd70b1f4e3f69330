package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/neonforth/neonforth/cmd/internal/notices"
	"github.com/neonforth/neonforth/cmd/internal/version"
	"github.com/neonforth/neonforth/cmd/internal/webapp"
	"github.com/neonforth/neonforth/words/draft"
)

const (
	module         = "github.com/neonforth/neonforth"
	commandPackage = module + "/cmd/neonforth"
	sumsName       = "SHA256SUMS"
)

// A builder works in a clone, and leaves what the tools make in a scratch folder.
type builder struct{ clone, scratch string }

// release writes the extension, the archives and then their checksums into a folder, and logs each name.
func release(out string, onlyExtension bool, log io.Writer) error {
	clone, err := builder{}.run("go", nil, "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return fmt.Errorf("run this in a clone of neonforth: %w", err)
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return draft.CannotWrite(out, err)
	}
	scratch, err := os.MkdirTemp("", "neonforth-release-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := builder{clone, scratch}
	extension, err := b.extension()
	if err != nil {
		return err
	}
	if err := save(filepath.Join(out, extensionName), extension, log); err != nil || onlyExtension {
		return err
	}
	sums := fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(extension), extensionName)
	common, err := b.commonFiles()
	if err != nil {
		return err
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			a, err := b.archiveFor(system, processor, common)
			if err != nil {
				return err
			}
			name, content, err := a.pack()
			if err != nil {
				return err
			}
			if err := save(filepath.Join(out, name), content, log); err != nil {
				return err
			}
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
		}
	}
	return save(filepath.Join(out, sumsName), sums, log)
}

func save(name string, content []byte, log io.Writer) error {
	err := draft.WriteFile(name, content, 0o666)
	if err == nil {
		fmt.Fprintln(log, name)
	}
	return err
}

// run returns what a tool prints.
func (b builder) run(tool string, settings []string, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.Command(tool, args...)
	command.Dir, command.Stderr, command.Env = b.clone, &complaints, append(os.Environ(), settings...)
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", tool, args[0], err, bytes.TrimSpace(complaints.Bytes()))
	}
	return strings.TrimSpace(string(output)), nil
}

// commonFiles returns what is in every archive: the manual, and neonforth for a browser.
func (b builder) commonFiles() ([]member, error) {
	members, err := readTrees(os.DirFS(b.clone), "README.md", "docs", "lib/examples", "lib/objects") // the manual links to the last two
	if err != nil {
		return nil, err
	}
	if _, err := b.run("go", nil, "run", "./cmd/playground", "--out", b.scratch); err != nil {
		return nil, err
	}
	site, err := readTrees(os.DirFS(b.scratch), webapp.RuntimeName, "licences.txt")
	if err != nil {
		return nil, err
	}
	site[1].name = "NOTICES-wasm.txt"
	return append(members, site...), nil
}

// readTrees reads files, and all that is in folders but the hidden names.
func readTrees(files fs.FS, roots ...string) (members []member, err error) {
	for _, root := range roots {
		err := fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.Contains(name, "/.") {
				return err
			}
			content, err := fs.ReadFile(files, name)
			members = append(members, member{name, 0o644, content})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return members, nil
}

func (b builder) archiveFor(system, processor string, common []member) (archive, error) {
	a := archive{folder: fmt.Sprintf("neonforth-%s-%s-%s", version.Number, system, processor), zipped: system == "windows"}
	name := "neonforth"
	if system == "windows" {
		name += ".exe"
	}
	// The oldest processors are named, lest the builder's own settings leave them out.
	settings := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
	path := filepath.Join(b.scratch, a.folder)
	if _, err := b.run("go", settings, "build", "-trimpath", "-ldflags=-s", "-o", path, commandPackage); err != nil {
		return a, err
	}
	executable, err := os.ReadFile(path)
	if err != nil {
		return a, err
	}
	libraries, err := notices.GoLibraries(commandPackage, system, processor)
	if err != nil {
		return a, err
	}
	text, err := notices.Text(name, libraries)
	a.members = slices.Concat([]member{{name, 0o755, executable}, {"NOTICES.txt", 0o644, []byte(text)}}, common)
	a.modified = commitTime(executable)
	return a, err
}

// commitTime dates the files, so that one commit always gives the same archives. Without Git it is the present.
func commitTime(executable []byte) time.Time {
	if build, err := buildinfo.Read(bytes.NewReader(executable)); err == nil {
		if when, err := time.Parse(time.RFC3339, version.Setting(build, "vcs.time")); err == nil {
			return when
		}
	}
	return time.Now()
}
