package lineup

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/engine/hub"
)

const refusalLasts = 24 * time.Hour

// refusals remembers which default models the hub refused, so that a run whose model is cached
// does not first ask for every better one. Each is an empty file, dated by its time. Failing to
// keep one costs only a request, so no error is reported.
type refusals struct{ ignored bool }

// path depends on the hub and the token, as another of either may get another answer.
func (refusals) path(name string) (string, error) {
	dir, err := hub.OwnCache()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(fmt.Appendln(nil, os.Getenv("HF_ENDPOINT"), os.Getenv("HF_TOKEN"), os.Getenv("HF_HOME"), name))
	return filepath.Join(dir, "refused-v1", fmt.Sprintf("%x", sum[:16])), nil
}

func (r refusals) has(name string) bool {
	path, err := r.path(name)
	if err != nil || r.ignored {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && time.Since(info.ModTime()).Abs() < refusalLasts
}

func (r refusals) add(name string) {
	if path, err := r.path(name); err == nil {
		_ = atomicfile.WriteBytes(path, nil)
	}
}

func (r refusals) forget(name string) {
	if path, err := r.path(name); err == nil {
		_ = os.Remove(path)
	}
}
