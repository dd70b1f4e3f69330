package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	console "github.com/charmbracelet/x/windows"
	"golang.org/x/sys/windows"
)

// inOwnConsole runs the test again in a process with a hidden console. There it returns the console's two ends.
func inOwnConsole(t *testing.T) (keys, screen *os.File) {
	const variable = "NEONFORTH_TEST_CONSOLE"
	if os.Getenv(variable) == "" {
		t.Parallel()
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
		cmd.Env = append(os.Environ(), variable+"=1")
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
			t.Errorf("%v\n%s", err, output)
		}
		return nil, nil
	}
	open := func(name string) *os.File {
		file, err := os.OpenFile(name, os.O_RDWR, 0)
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	return open("CONIN$"), open("CONOUT$")
}

type keystroke struct {
	code, char uint16
	held       uint32
}

// press sends each key down and up.
func (u *user) press(keys *os.File, strokes ...keystroke) {
	write := windows.NewLazySystemDLL("kernel32.dll").NewProc("WriteConsoleInputW")
	for _, s := range strokes {
		for _, down := range []uint16{1, 0} {
			event := console.InputRecord{EventType: windows.KEY_EVENT}
			binary.Encode(event.Event[:], binary.LittleEndian, []uint16{down, 0, 1, s.code, 0, s.char, uint16(s.held), 0})
			if ok, _, err := write.Call(keys.Fd(), uintptr(unsafe.Pointer(&event)), 1, uintptr(unsafe.Pointer(new(uint32)))); ok == 0 {
				u.Fatal(err)
			}
		}
	}
}

func (u *user) typeText(keys *os.File, text string) {
	for _, char := range windows.StringToUTF16(text) {
		if char != 0 {
			u.press(keys, keystroke{char: char})
		}
	}
}

func TestConsoleKeys(t *testing.T) {
	keys, _ := inOwnConsole(t)
	if keys == nil {
		return
	}
	u := newLoneUser(t)
	const control, altGr = windows.LEFT_CTRL_PRESSED, windows.LEFT_CTRL_PRESSED | windows.RIGHT_ALT_PRESSED
	cases := map[string]keystroke{
		"k-up": {code: windows.VK_UP}, "k-down": {code: windows.VK_DOWN}, "k-left": {code: windows.VK_LEFT}, "k-right": {code: windows.VK_RIGHT},
		"k-home": {code: windows.VK_HOME}, "k-end": {code: windows.VK_END}, "k-prior": {code: windows.VK_PRIOR}, "k-next": {code: windows.VK_NEXT},
		"k-insert": {code: windows.VK_INSERT}, "k-delete": {code: windows.VK_DELETE},
		"k-left k-ctrl-mask or": {code: windows.VK_LEFT, held: control}, "k-f2 k-shift-mask or": {code: windows.VK_F2, held: windows.SHIFT_PRESSED},
		"k-delete k-alt-mask or": {code: windows.VK_DELETE, held: windows.LEFT_ALT_PRESSED},
		"97":                     {code: 'A', char: 'a'}, "224": {char: 'à'}, "8364": {code: 'E', char: '€', held: altGr},
	}
	for i := range uint16(12) {
		cases[fmt.Sprint("k-f", i+1)] = keystroke{code: windows.VK_F1 + i}
	}
	var program strings.Builder
	for want, stroke := range cases {
		u.press(keys, keystroke{code: windows.VK_SHIFT}, stroke)
		fmt.Fprintf(&program, "ekey dup %s = [if] drop [else] .( %[1]s came as ) . [then]\n", want)
	}
	u.typeText(keys, "😀")
	cmd := u.command("-e", program.String()+"key? . ekey . key? .")
	cmd.Stdin = keys
	u.want(u.finish(cmd), result{out: "-1 128512 0"})
}

func TestConsoleObeysEscapesWhileTheProgramRuns(t *testing.T) {
	keys, screen := inOwnConsole(t)
	if keys == nil {
		return
	}
	u := newLoneUser(t)
	obeys := func() bool {
		var mode uint32
		u.check(windows.GetConsoleMode(windows.Handle(screen.Fd()), &mode))
		return mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING != 0
	}
	u.check(windows.SetConsoleMode(windows.Handle(screen.Fd()), windows.ENABLE_PROCESSED_OUTPUT))
	cmd := u.command("-e", `page 3 4 at-xy  s" moved" stderr write-line drop  key drop`)
	cmd.Stdin, cmd.Stdout = keys, screen
	notices, err := cmd.StderrPipe()
	u.check(err)
	u.check(cmd.Start())
	if line, _ := bufio.NewReader(notices).ReadString('\n'); line != "moved\n" || !obeys() {
		t.Errorf("after %q the console does not obey escapes", line)
	}
	u.typeText(keys, " ")
	if u.check(cmd.Wait()); obeys() {
		t.Error("the console was not put back")
	}
}

func TestConsolePrompt(t *testing.T) {
	keys, screen := inOwnConsole(t)
	if keys == nil {
		return
	}
	u := newLoneUser(t)
	u.typeText(keys, "20 NEGA\t\r")
	u.press(keys, keystroke{code: windows.VK_UP})
	u.typeText(keys, "\rkey\rA+ + (bye)\r")
	cmd := u.command()
	cmd.Stdin, cmd.Stdout = keys, screen
	u.want(u.finish(cmd), result{status: -20 - 20 + 'A'})
}

func TestEveryWayToSayThatAPipeIsClosed(t *testing.T) {
	for code, want := range map[syscall.Errno]bool{
		windows.ERROR_BROKEN_PIPE: true, windows.ERROR_NO_DATA: true, windows.ERROR_PIPE_NOT_CONNECTED: true, windows.ERROR_DISK_FULL: false,
	} {
		if isClosedPipe(&fs.PathError{Op: "write", Err: code}) != want {
			t.Errorf("error %d, %[1]v: want %v", code, want)
		}
	}
}

func TestApplicationGetsItsEnding(t *testing.T) {
	u := newUser(t)
	u.succeed("The application is towers.exe", "-e", "1 .", "--turnkey", "towers")
	u.succeed("", "-e", "1 .", "--turnkey", "TOWERS2.EXE")
	u.binary = u.path("towers.exe")
	u.succeed("1")
}

func TestOpenFileIsNeitherRenamedNorDeleted(t *testing.T) {
	u := newUser(t)
	u.succeed("-72 -64 0 0 0", "-e", `s" a" w/o create-file throw
		s" a" s" b" rename-file .  s" a" delete-file .  close-file .  s" a" s" b" rename-file .  s" b" delete-file .`)
}
