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
	memory          []byte
	updated         bool
}

// blocks opens its file for each transfer, so there is never a handle to lose.
type blocks struct {
	system  meteredFiles
	name    string
	buffers []*blockBuffer // the current one first, and the one to reuse last
}

func (s *Set) defineBlocks() {
	b := &s.blocks
	b.system, b.name = s.files.system, "blocks.fb"
	for range blockBuffers {
		address := s.m.Allot(blockSize)
		b.buffers = append(b.buffers, &blockBuffer{number: noBlock, address: address, memory: s.m.Bytes(address, blockSize)})
	}
	listed := s.m.Reserve(s.m.CellSize())
	s.m.DefineConstant("scr", "( -- addr )", "The variable that holds the block listed last.", listed)
	s.defineAll([]goWord{
		{"block", "( u -- addr )", "The address of a buffer that holds block u.", func(m *vm.Machine) { m.Push(b.assign(m, m.Pop()).address) }},
		{"update", "( -- )", "Mark the block that was asked for last as changed.", func(m *vm.Machine) {
			if b.buffers[0].number == noBlock {
				m.Throw(codeBlockNumber, "update has no block to mark: use block or buffer first")
			}
			b.buffers[0].updated = true
		}},
		{"save-buffers", "( -- )", "Write out the blocks that have changed.", b.mustSave},
		{"empty-buffers", "( -- )", "Let go of every block buffer, without writing any out.", func(*vm.Machine) { b.empty() }},
		{"open-blocks", "( addr len -- )", "Write out the changed blocks, and keep blocks in this file from now on.", func(m *vm.Machine) {
			name := popFileName(m)
			b.mustSave(m)
			b.empty()
			b.name = name
		}},
		{"load", "( i*x u -- j*x )", "Interpret a block.", b.load},
		{"list", "( u -- )", "Print a block as 16 numbered lines.", func(m *vm.Machine) {
			number := m.Pop()
			text := bytes.ReplaceAll(b.assign(m, number).memory, []byte{0}, []byte(" "))
			m.Store(listed, number)
			m.Print(fmt.Sprintf("Block %d\n", number))
			for i := range blockSize / blockLine {
				m.Print(fmt.Sprintf("%2d %s\n", i, bytes.TrimRight(text[i*blockLine:][:blockLine], " ")))
			}
		}},
	})
}

func checkBlock(m *vm.Machine, number, lowest vm.Cell) {
	if number < lowest || number > maxBlock {
		m.Throw(codeBlockNumber, fmt.Sprintf("block %d is outside %d..%d", number, lowest, maxBlock))
	}
}

func (b *blocks) find(number vm.Cell) int {
	return slices.IndexFunc(b.buffers, func(buffer *blockBuffer) bool { return buffer.number == number })
}

// assign makes a block's buffer the current one.
func (b *blocks) assign(m *vm.Machine, number vm.Cell) *blockBuffer {
	checkBlock(m, number, 0)
	at := b.find(number)
	if at < 0 {
		at = blockBuffers - 1
		if err := b.write(b.buffers[at]); err != nil {
			m.Fail(codeBlockWrite, err)
		}
		text, _ := b.read(m, number)
		copy(b.buffers[at].memory, text)
		b.buffers[at].number = number
	}
	buffer := b.buffers[at]
	copy(b.buffers[1:], b.buffers[:at])
	b.buffers[0] = buffer
	return buffer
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
	f, err := openFile(ctx, b.system, b.name, os.O_RDONLY)
	if err != nil {
		return 0, err
	}
	defer f.close()
	if f.ctx, err = ctx, f.reposition(at); err != nil {
		return 0, err
	}
	return f.read(text)
}

// read returns a block from the file, where all that lies past the end is blank, and whether any of it was there.
func (b *blocks) read(m *vm.Machine, number vm.Cell) (text []byte, present bool) {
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
		if err = b.system.quota.spendOnGap(f, at, blockSize); err == nil {
			_, err = f.WriteAt(buffer.memory, at)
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
	for _, buffer := range b.buffers {
		err = cmp.Or(err, b.write(buffer))
	}
	return err
}

func (b *blocks) mustSave(m *vm.Machine) {
	if err := b.save(); err != nil {
		m.Fail(codeBlockWrite, err)
	}
}

func (b *blocks) empty() {
	for _, buffer := range b.buffers {
		buffer.number, buffer.updated = noBlock, false
	}
}

// load leaves the buffers as they are. Refill goes on to the next block for as long as there is one.
func (b *blocks) load(m *vm.Machine) {
	first := m.Pop()
	checkBlock(m, first, 1)
	next := first
	m.Interpret(vm.Source{Name: fmt.Sprintf("%s block %d", b.name, first), Block: first, NextLine: func() (string, error) {
		number := next
		if at := b.find(number); at >= 0 {
			next++
			return string(b.buffers[at].memory), nil
		}
		text, present := b.read(m, number)
		if !present && number != first {
			return "", io.EOF
		}
		next++
		return string(text), nil
	}})
}
