package export

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/conc/pool"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/progress"
)

const stagingPrefix = ".xinfotabs-exporting-"

// writers is high because each of thousands of small files waits for the disk, and they can wait together.
const writers = 64

// A stage makes an export's files aside, in a folder of its own. It is safe for concurrent use.
type stage struct {
	dir    string
	claims *claims
	task   *progress.Task
	mutex  sync.Mutex
	// sums has the hash of each file that is made.
	sums map[string][]string
}

func (s *stage) add(ctx context.Context, files dataset.Files) error {
	names := slices.Sorted(maps.Keys(files))
	if err := s.claims.add(names); err != nil {
		return err
	}
	// Few files are large ones, each of which takes memory and a core.
	limit := min(max(len(names)/writers, runtime.GOMAXPROCS(0)), writers)
	writes := pool.New().WithMaxGoroutines(limit).WithContext(ctx).WithCancelOnError().WithFirstError()
	for _, name := range names {
		writes.Go(func(ctx context.Context) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			sum, err := create(filepath.Join(s.dir, name), files[name])
			if err != nil {
				return fmt.Errorf("writing %s: %s", filepath.Join(s.claims.dir, name), strings.ReplaceAll(err.Error(), s.dir, s.claims.dir))
			}
			s.task.Add(1)
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.sums[name] = []string{sum}
			return nil
		})
	}
	return writes.Wait()
}

var buffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 1<<16) }}

// create gives the file's hash. It is half of atomicfile.Write, whose rename comes once all the files are made.
func create(path string, write func(io.Writer) error) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	file, err := os.Create(path)
	if err != nil {
		return "", err
	}
	hash, buffer := sha256.New(), buffers.Get().(*bufio.Writer)
	defer buffers.Put(buffer)
	buffer.Reset(io.MultiWriter(file, hash))
	err = cmp.Or(write(buffer), buffer.Flush(), file.Sync(), file.Close())
	return hex.EncodeToString(hash.Sum(nil)), err
}

// sweep removes what killed exports left. A folder changed in the last hour may be a running one's.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir) // A leftover that stays does no harm.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasPrefix(entry.Name(), stagingPrefix) && time.Since(info.ModTime()) > time.Hour {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}
