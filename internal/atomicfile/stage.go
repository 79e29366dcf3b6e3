package atomicfile

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// Stage makes a hidden folder in dir, for files that are all made with Create before Move puts
// any in place. The caller removes it, and Sweep does if the caller is killed.
func Stage(dir string) (string, error) { return os.MkdirTemp(dir, tempPrefix) }

var buffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 1<<16) }}

// Create writes a file that nothing reads yet, with its folder, and returns once it is on disk.
func Create(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return cmp.Or(fill(file, write), file.Close())
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffered := buffers.Get().(*bufio.Writer)
	buffered.Reset(file)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	buffers.Put(buffered) // only now, as a write that failed may have left a goroutine using it
	return file.Sync()
}

// Move takes finished files from one folder to the same names in another on the same file
// system, in order. A file that is replaced keeps its permissions.
func Move(from, to string, names ...string) error {
	folders := map[string]bool{}
	for _, name := range names {
		path := filepath.Join(to, name)
		if dir := filepath.Dir(path); !folders[dir] {
			if err := os.MkdirAll(dir, 0o777); err != nil {
				return err
			}
			folders[dir] = true
		}
		if err := rename(filepath.Join(from, name), path); err != nil {
			return err
		}
	}
	for dir := range folders {
		syncFolder(dir)
	}
	return nil
}

func rename(finished, path string) error {
	keepPermissions(finished, path)
	return os.Rename(finished, path)
}

func keepPermissions(fresh, path string) {
	if old, err := os.Stat(path); err == nil {
		_ = os.Chmod(fresh, old.Mode().Perm()) // some file systems have no permissions
	}
}

// syncFolder makes a rename outlast a power cut, where the system can sync a folder.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
