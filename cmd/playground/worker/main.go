//go:build js

// Worker is neonforth as WebAssembly. It carries the messages of package session to and from the page that started it.
package main

import (
	"context"
	"runtime/debug"
	"syscall/js"

	"github.com/neonforth/neonforth/cmd/playground/internal/session"
)

// Most of the heap is the program's memory, which is never garbage, and a browser never takes back what a worker grew by.
const gcPercent = 25

func main() {
	debug.SetGCPercent(gcPercent)
	s := session.New(post)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0].Get("data")
		s.Receive(message.Get("kind").String(), []byte(message.Get("text").String()))
		return nil
	}))
	s.Serve(context.Background())
}

func post(kind string, data []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	js.Global().Call("tellPage", kind, bytes) // in page/worker.ts
}
