package prompt

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"github.com/neonforth/neonforth/cmd/neonforth/internal/terminal"
	"github.com/neonforth/neonforth/words/draft"
)

// history keeps the lines typed in a file. Each is appended at once, so that none is lost to a crash or to
// another session. It is a convenience: where the file cannot be kept, the prompt does without.
type history struct {
	editor     *terminal.Terminal
	file, last string
}

func openHistory(editor *terminal.Terminal) history {
	folder, err := os.UserConfigDir()
	if err != nil {
		return history{editor: editor}
	}
	h := history{editor: editor, file: filepath.Join(folder, "neonforth", "history")}
	text, _ := os.ReadFile(h.file)
	lines := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) > 2*liner.HistoryLimit {
		lines = lines[len(lines)-liner.HistoryLimit:]
		draft.WriteFile(h.file, []byte(strings.Join(lines, "\n")+"\n"), 0o600)
	}
	for _, line := range lines {
		editor.Remember(line)
	}
	return h
}

func (h *history) add(line string) {
	if strings.TrimSpace(line) == "" || line == h.last {
		return
	}
	h.last = line
	h.editor.Remember(line)
	if h.file == "" || os.MkdirAll(filepath.Dir(h.file), 0o700) != nil {
		return
	}
	if file, err := os.OpenFile(h.file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		file.WriteString(line + "\n")
		file.Close()
	}
}
