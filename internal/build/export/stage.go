package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/progress"
)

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
			hash := sha256.New()
			err := atomicfile.Create(filepath.Join(s.dir, name), func(w io.Writer) error { return files[name](io.MultiWriter(w, hash)) })
			if err != nil {
				return fmt.Errorf("writing %s: %s", filepath.Join(s.claims.dir, name), strings.ReplaceAll(err.Error(), s.dir, s.claims.dir))
			}
			s.task.Add(1)
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.sums[name] = []string{hex.EncodeToString(hash.Sum(nil))}
			return nil
		})
	}
	return writes.Wait()
}
