package hub

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const repoPrefix = "models--"

var (
	hubName    = regexp.MustCompile(`^(\w[\w.-]*/)?\w[\w.-]*$`)
	refName    = regexp.MustCompile(`^\w[\w.+-]*(/\w[\w.+-]*)*$`)
	commitHash = regexp.MustCompile(`^[0-9a-f]{40}$`)
	// Only such a commit or ETag may become a file's name, as both come from the server.
	plainName = regexp.MustCompile(`^\w[\w-]{0,127}$`)
)

// repo is one model's part of the Python client's cache:
//
//	models--OWNER--NAME/refs/BRANCH            holds a commit
//	models--OWNER--NAME/blobs/ETAG             a file's bytes; ETAG.incomplete until whole
//	models--OWNER--NAME/snapshots/COMMIT/FILE  links to a blob
//	models--OWNER--NAME/.no_exist/COMMIT/FILE  marks a file that the commit lacks
//	.locks/models--OWNER--NAME/ETAG.lock
type repo struct{ cache, name string }

func isHubName(name string) bool {
	return hubName.MatchString(name) && !strings.Contains(name, "--") && !strings.Contains(name, "..")
}

func repoFolder(name string) string { return repoPrefix + strings.ReplaceAll(name, "/", "--") }

func (r repo) path(parts ...string) string {
	return filepath.Join(r.cache, repoFolder(r.name), filepath.Join(parts...))
}

func (r repo) locks() string { return filepath.Join(r.cache, ".locks", repoFolder(r.name)) }

// cachedCommit gives the commit that a revision is known to be, or "".
func (r repo) cachedCommit(revision string) string {
	if commit, err := os.ReadFile(r.path("refs", revision)); err == nil && plainName.Match(commit) {
		return string(commit)
	}
	if commitHash.MatchString(revision) || plainName.MatchString(revision) && exists(r.path("snapshots", revision)) {
		return revision
	}
	return ""
}

// link puts a blob into a snapshot. The caller holds the blob's lock.
func link(blob, path string) error {
	if exists(path) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	target, err := filepath.Rel(filepath.Dir(path), blob)
	if err != nil {
		return err
	}
	_ = os.Remove(path) // a link whose blob was deleted
	if err := os.Symlink(target, path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	// Windows lets few users make links. The Python client moves the file too.
	return os.Rename(blob, path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// sizeOf adds up the named files of dir that exist.
func sizeOf(dir string, names []string) (size int64) {
	for _, name := range names {
		size += fileSize(filepath.Join(dir, name))
	}
	return size
}

func fileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// digest makes a file's name from anything. It has 32 digits, so it is never taken for a
// commit or a file's hash.
func digest(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return hex.EncodeToString(sum[:16])
}
