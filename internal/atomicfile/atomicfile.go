// Package atomicfile replaces files so that a killed run leaves the old or the new one, whole.
package atomicfile

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// What is being written is hidden and has no extension, so that no reader's pattern matches it.
const tempPrefix = ".xinfotabs-writing-"

// Write gives path the bytes that write produces, and makes its folder if need be. After
// an error path is as it was. A file that is replaced keeps its permissions.
func Write(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// WriteBytes is Write for data already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func replace(path string, write func(io.Writer) error) error {
	dir := filepath.Dir(path)
	temp := filepath.Join(dir, tempPrefix+rand.Text())
	defer func() { _ = os.Remove(temp) }()
	err := Create(temp, func(w io.Writer) error {
		keepPermissions(temp, path) // before it holds anything private
		return write(w)
	})
	if err != nil {
		return err
	}
	defer syncFolder(dir)
	return rename(temp, path)
}

// Sweep deletes what killed writes have left in dir. It spares what was written to in the last
// hour, which may be another process's.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir) // a leftover that stays does no harm
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), tempPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Hour {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}
