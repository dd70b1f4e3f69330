// Release writes an archive of neonforth for each system and processor, and their checksums.
// It needs a clone of the repository, Go and npm. docs/platforms.md says what an archive holds.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/pflag"
)

const usage = `Usage: go run ./cmd/release [--out DIR]

Writes the archives for Linux, macOS and Windows on amd64 and arm64, and ` + sumsName + `.

`

func main() {
	flags := pflag.NewFlagSet("release", pflag.ContinueOnError)
	out := flags.String("out", "dist", "write into `DIR`")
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
	if err := release(*out, os.Stdout); err != nil {
		fail(1, err)
	}
}

func fail(status int, err error) {
	fmt.Fprintln(os.Stderr, "release:", err)
	os.Exit(status)
}
