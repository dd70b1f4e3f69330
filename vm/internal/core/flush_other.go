//go:build !arm64 && !windows

package core

// FlushCode has nothing to do, as amd64's instruction cache sees stores.
func FlushCode([]byte) error { return nil }
