package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"time"
)

// An archive unpacks into one folder, if it names one. It says nothing of the machine or the user that made it.
type archive struct {
	folder   string
	zipped   bool
	modified time.Time
	members  []member
}

type member struct {
	name    string
	mode    fs.FileMode
	content []byte
}

// pack returns the archive's file.
func (a archive) pack() (name string, content []byte, err error) {
	var packed bytes.Buffer
	if a.zipped {
		name, err = a.folder+".zip", a.writeZip(&packed)
	} else {
		name, err = a.folder+".tar.gz", a.writeTar(&packed)
	}
	return name, packed.Bytes(), err
}

func (a archive) writeZip(w io.Writer) error {
	packer := zip.NewWriter(w)
	for _, m := range a.members {
		header := &zip.FileHeader{Name: path.Join(a.folder, m.name), Method: zip.Deflate, Modified: a.modified}
		header.SetMode(m.mode)
		entry, err := packer.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(m.content); err != nil {
			return err
		}
	}
	return packer.Close()
}

func (a archive) writeTar(w io.Writer) error {
	compressor := gzip.NewWriter(w)
	packer := tar.NewWriter(compressor)
	for _, m := range a.members {
		header := &tar.Header{Name: path.Join(a.folder, m.name), Mode: int64(m.mode), Size: int64(len(m.content)), ModTime: a.modified}
		if err := packer.WriteHeader(header); err != nil {
			return err
		}
		if _, err := packer.Write(m.content); err != nil {
			return err
		}
	}
	return errors.Join(packer.Close(), compressor.Close())
}
