//go:build !eager

package driver

const eager = false
