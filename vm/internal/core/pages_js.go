package core

import "errors"

// WebAssembly has no mappings, so the pages come from Go's heap. They hold no pointer but into themselves.
func mapData(size int) ([]byte, error) { return make([]byte, size), nil }

// Unmap leaves the pages to the collector.
func Unmap([]byte) error { return nil }

// Reserve fails: WebAssembly cannot run code that it has written.
func Reserve(int) ([]byte, error) { return nil, errors.ErrUnsupported }

// MakeWritable fails, as [Reserve] does.
func MakeWritable([]byte) error { return errors.ErrUnsupported }

// MakeExecutable fails, as [Reserve] does.
func MakeExecutable([]byte) error { return errors.ErrUnsupported }

// Discard fails, as [Reserve] does.
func Discard([]byte) error { return errors.ErrUnsupported }

func zeroPages(pages []byte) error {
	clear(pages)
	return nil
}
