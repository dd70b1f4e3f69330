package words

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/neonforth/neonforth/vm"
	"github.com/neonforth/neonforth/vm/inside"
	"github.com/neonforth/neonforth/words/internal/files"
)

const (
	blockSize    = 1024
	blockLine    = 64
	blockBuffers = 8
	maxBlock     = 1<<20 - 1
	noBlock      = -1
)

type blockBuffer struct {
	number, address vm.Cell
	updated         bool
}

// blocks opens its file for each transfer, so there is never a handle to lose.
type blocks struct {
	m       *inside.Machine
	system  files.System
	name    string
	buffers [blockBuffers]blockBuffer // the current one first, and the one to reuse last
}

func defineBlocks(m *inside.Machine) {
	b := &setOf(m).blocks
	b.name = "blocks.fb"
	for i := range b.buffers {
		b.buffers[i] = blockBuffer{number: noBlock, address: m.Allot(blockSize)}
	}
	listed := m.Reserve(m.CellSize())
	m.DefineConstant("scr", "( -- addr )", "The variable that holds the block listed last.", listed)
	defineAll(m, []goWord{
		{"block", "( u -- addr )", "The address of a buffer that holds block u.", with(func(s *Set, m *inside.Machine) { m.Push(s.blocks.assign(m, m.Pop()).address) })},
		{"update", "( -- )", "Mark the block that was asked for last as changed.", with(func(s *Set, m *inside.Machine) {
			if s.blocks.buffers[0].number == noBlock {
				m.Throw(codeBlockNumber, "update has no block to mark: use block or buffer first")
			}
			s.blocks.buffers[0].updated = true
		})},
		{"save-buffers", "( -- )", "Write out the blocks that have changed.", with(func(s *Set, m *inside.Machine) { s.blocks.mustSave(m) })},
		{"empty-buffers", "( -- )", "Let go of every block buffer, without writing any out.", with(func(s *Set, _ *inside.Machine) { s.blocks.empty() })},
		{"open-blocks", "( addr len -- )", "Write out the changed blocks, and keep blocks in this file from now on.", with(func(s *Set, m *inside.Machine) {
			name := popFileName(m)
			s.blocks.mustSave(m)
			s.blocks.empty()
			s.blocks.name = name
		})},
		{"load", "( i*x u -- j*x )", "Interpret a block.", with(func(s *Set, m *inside.Machine) { s.blocks.load(m) })},
		{"list", "( u -- )", "Print a block as 16 numbered lines.", with(func(s *Set, m *inside.Machine) {
			number := m.Pop()
			text := bytes.ReplaceAll(s.blocks.memory(s.blocks.assign(m, number)), []byte{0}, []byte(" "))
			m.Store(listed, number)
			m.Print(fmt.Sprintf("Block %d\n", number))
			for i := range blockSize / blockLine {
				m.Print(fmt.Sprintf("%2d %s\n", i, bytes.TrimRight(text[i*blockLine:][:blockLine], " ")))
			}
		})},
	})
}

func checkBlock(m *inside.Machine, number, lowest vm.Cell) {
	if number < lowest || number > maxBlock {
		m.Throw(codeBlockNumber, fmt.Sprintf("block %d is outside %d..%d", number, lowest, maxBlock))
	}
}

func (b *blocks) memory(buffer *blockBuffer) []byte { return b.m.Bytes(buffer.address, blockSize) }

func (b *blocks) find(number vm.Cell) int {
	return slices.IndexFunc(b.buffers[:], func(buffer blockBuffer) bool { return buffer.number == number })
}

// assign makes a block's buffer the current one.
func (b *blocks) assign(m *inside.Machine, number vm.Cell) *blockBuffer {
	checkBlock(m, number, 0)
	at := b.find(number)
	if at < 0 {
		at = blockBuffers - 1
		if err := b.write(&b.buffers[at]); err != nil {
			m.Fail(codeBlockWrite, err)
		}
		text, _ := b.read(m, number)
		copy(b.memory(&b.buffers[at]), text)
		b.buffers[at].number = number
	}
	buffer := b.buffers[at]
	copy(b.buffers[1:], b.buffers[:at])
	b.buffers[0] = buffer
	return &b.buffers[0]
}

func (b *blocks) checkFile() error {
	if info, err := b.system.Stat(b.name); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not an ordinary file")
	}
	return nil
}

func (b *blocks) open(flag int) (*os.File, error) {
	if err := b.checkFile(); err != nil {
		return nil, err
	}
	return b.system.OpenFile(b.name, flag, 0o666)
}

func (b *blocks) readAt(ctx context.Context, text []byte, at int64) (n int, err error) {
	if err := b.checkFile(); err != nil {
		return 0, err
	}
	f, err := files.Open(ctx, b.system, b.name, os.O_RDONLY)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	if err := f.Reposition(at); err != nil {
		return 0, err
	}
	return f.Read(text)
}

// read returns a block from the file, where all that lies past the end is blank, and whether any of it was there.
func (b *blocks) read(m *inside.Machine, number vm.Cell) (text []byte, present bool) {
	text = bytes.Repeat([]byte(" "), blockSize)
	n, err := b.readAt(m.Context(), text, int64(number)*blockSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		m.Fail(codeBlockRead, fileFailure(fmt.Sprintf("read block %d of", number), b.name, err))
	}
	return text, n > 0
}

func (b *blocks) write(buffer *blockBuffer) error {
	if !buffer.updated {
		return nil
	}
	f, err := b.open(os.O_WRONLY | os.O_CREATE)
	if err == nil {
		at := int64(buffer.number) * blockSize
		if err = b.system.Quota.SpendOnGap(f, at, blockSize); err == nil {
			_, err = f.WriteAt(b.memory(buffer), at)
		}
		err = cmp.Or(err, f.Close())
	}
	if err != nil {
		return fileFailure(fmt.Sprintf("write block %d of", buffer.number), b.name, err)
	}
	buffer.updated = false
	return nil
}

// save tries every buffer, and returns the first failure.
func (b *blocks) save() (err error) {
	for i := range b.buffers {
		err = cmp.Or(err, b.write(&b.buffers[i]))
	}
	return err
}

func (b *blocks) mustSave(m *inside.Machine) {
	if err := b.save(); err != nil {
		m.Fail(codeBlockWrite, err)
	}
}

func (b *blocks) empty() {
	for i := range b.buffers {
		b.buffers[i].number, b.buffers[i].updated = noBlock, false
	}
}

// load leaves the buffers as they are. Refill goes on to the next block for as long as there is one.
func (b *blocks) load(m *inside.Machine) {
	first := m.Pop()
	checkBlock(m, first, 1)
	next := first
	m.Interpret(inside.Source{Name: fmt.Sprintf("%s block %d", b.name, first), Block: first, NextLine: func() (string, error) {
		number := next
		if at := b.find(number); at >= 0 {
			next++
			return string(b.memory(&b.buffers[at])), nil
		}
		text, present := b.read(m, number)
		if !present && number != first {
			return "", io.EOF
		}
		next++
		return string(text), nil
	}})
}
