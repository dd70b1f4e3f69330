//go:build 386 || arm || mips || mipsle

package code

// The checks on addresses and sizes add cells up in an int, and rely on it not to overflow.
// WebAssembly's int has 64 bits.
const _ int = "neonforth needs a 64-bit processor: with 32 bits its checks on memory do not hold"
