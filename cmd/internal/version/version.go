// Package version says which neonforth this is, and whether a file holds the same one.
package version

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
)

// Number goes up with each release.
const Number = "0.2.0"

// Mark is in every file that an application can be built on. Go's own record of a build will not do,
// since it has no version unless the build was made with Git at hand.
const Mark = markStart + Number + ";"

const markStart = "neonforth runtime of version "

// Check refuses a file that lacks this version's Mark.
func Check(file []byte) error {
	if bytes.Contains(file, []byte(Mark)) {
		return nil
	}
	if other := regexp.MustCompile(markStart + `([0-9][\w.-]*);`).FindSubmatch(file); other != nil {
		return fmt.Errorf("it is version %s of neonforth, and this is %s", other[1], Number)
	}
	return errors.New("it is an older version of neonforth, and this is " + Number)
}

// Commit returns the commit that a program was built from, or "" if Go did not record it.
func Commit(build *debug.BuildInfo) string {
	return fmt.Sprintf("%.12s", Setting(build, "vcs.revision"))
}

// Setting returns one of the settings of a build, such as GOOS, or "".
func Setting(build *debug.BuildInfo, key string) string {
	for _, s := range build.Settings {
		if s.Key == key {
			return s.Value
		}
	}
	return ""
}

// OwnCommit is [Commit] for this program.
func OwnCommit() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return Commit(build)
	}
	return ""
}
