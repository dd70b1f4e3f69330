// Playground builds the site that runs neonforth in a browser, and serves it or writes it out.
// It needs a clone of the repository, Go and npm. docs/playground.md is its manual.
//
//	page/               the page and the turnkey page, in TypeScript
//	worker/             the Go program that runs beside them, as WebAssembly
//	internal/session    all of that program but its dealings with JavaScript
//	test/               tests of the pages in Chromium and Firefox
package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"

	"github.com/spf13/pflag"
)

const usage = `Usage: go run ./cmd/playground [--port N | --out DIR]

Builds the playground, and serves it to this computer alone.

`

// A browser keeps a user's programs for each port apart, so the port must be the same each time.
const defaultPort = 1985

func main() {
	flags := pflag.NewFlagSet("playground", pflag.ContinueOnError)
	port := flags.Uint16("port", defaultPort, "serve on port `N`; 0 takes any that is free")
	out := flags.String("out", "", "serve nothing, but write the site into `DIR`")
	flags.Usage = func() { fmt.Print(usage, flags.FlagUsages()) }
	err := flags.Parse(os.Args[1:])
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("%s is not a flag: a program is opened from the page", flags.Arg(0))
	case flags.Changed("out") && (*out == "" || flags.Changed("port")):
		err = errors.New("--out takes a folder's name, and no --port")
	}
	if err != nil {
		fail(2, err)
	}
	if *out != "" {
		err = publish(*out, os.Stderr)
	} else {
		err = serve(int(*port), os.Stderr)
	}
	if err != nil {
		fail(1, err)
	}
}

func fail(status int, err error) {
	fmt.Fprintln(os.Stderr, "playground:", err)
	os.Exit(status)
}

func publish(folder string, log io.Writer) error {
	if err := prepareFolder(folder); err != nil {
		return err
	}
	site, err := build(log)
	if err != nil {
		return err
	}
	if err := site.write(folder); err != nil {
		return err
	}
	fmt.Printf("The site is in %s. Any file server can host it.\n", folder)
	return nil
}

func serve(port int, log io.Writer) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w (choose another port with --port)", err)
	}
	defer listener.Close()
	site, err := build(log)
	if err != nil {
		return err
	}
	fmt.Printf("The playground is at http://%s/ until you press Ctrl-C.\n", listener.Addr())
	return http.Serve(listener, site)
}
