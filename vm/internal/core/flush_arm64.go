//go:build !darwin && !windows

package core

// FlushCode makes the processor see code that has just been written. Package arm64 has the reasoning.
func FlushCode(text []byte) error {
	flushLines(Start(text), Start(text)+Address(len(text)))
	return nil
}

func flushLines(start, end Address)
