//go:build eager

package driver

// Under this tag every word is compiled at its first call, so that short tests go through the engines.
const eager = true
