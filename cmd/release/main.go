// Release writes an archive of neonforth for each system and processor, the extension for VS Code, and their checksums.
// It needs a clone of the repository, Go and npm. docs/platforms.md says what an archive holds.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"
)

const usage = `Usage: go run ./cmd/release [--out DIR] [--only-extension]

Writes the archives for Linux, macOS and Windows on amd64 and arm64, the extension for VS Code, and ` + sumsName + `.

`

func main() {
	flags := pflag.NewFlagSet("release", pflag.ContinueOnError)
	out := flags.String("out", "dist", "write into `DIR`")
	onlyExtension := flags.Bool("only-extension", false, "write only the extension for VS Code")
	flags.Usage = func() { fmt.Print(usage, flags.FlagUsages()) }
	switch err := flags.Parse(os.Args[1:]); {
	case errors.Is(err, pflag.ErrHelp):
		return
	case err != nil:
		fail(2, err)
	case flags.NArg() > 0:
		fail(2, fmt.Errorf("%s is not a flag: name a folder with --out", flags.Arg(0)))
	case *out == "":
		fail(2, errors.New("--out takes a folder's name"))
	}
	if err := release(*out, *onlyExtension, os.Stdout); err != nil {
		fail(1, err)
	}
}

func fail(status int, err error) {
	fmt.Fprintln(os.Stderr, "release:", err)
	os.Exit(status)
}
