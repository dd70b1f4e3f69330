package session

import (
	"errors"
	"io/fs"
	"os"
)

// disk is the user's files. In a browser, package os reaches them through page/disk.ts.
type disk struct{}

func (disk) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	f, err := os.OpenFile(name, flag, perm)
	return f, explained(err)
}

func (disk) Stat(name string) (fs.FileInfo, error)     { return os.Stat(name) }
func (disk) Readlink(string) (string, error)           { return "", errors.ErrUnsupported }
func (disk) Mkdir(name string, perm fs.FileMode) error { return os.Mkdir(name, perm) }
func (disk) Remove(name string) error                  { return explained(os.Remove(name)) }
func (disk) Rename(oldName, newName string) error      { return explained(os.Rename(oldName, newName)) }
func (disk) Getwd() (string, error)                    { return "/", nil }
func (disk) Chdir(string) error                        { return errors.New("a page has only the one working folder") }

func explained(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return errors.New("it is one of your programs, which only you can change")
	}
	return err
}
