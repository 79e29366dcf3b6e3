package wordnet

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"

	"xinfotabs/internal/archive"
	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/fetch"
	"xinfotabs/internal/progress"
)

// Princeton's archive, with the checksum that Homebrew and Fedora hold it to.
const (
	princetonFile   = "wn3.1.dict.tar.gz"
	princetonURL    = "https://wordnetcode.princeton.edu/" + princetonFile
	princetonSHA256 = "3f7d8be8ef6ecc7167d39b10d66954ec734280b5bdcd57f7d9eafe429d11c22a"
)

// download caches an archive only once it has been read as WordNet.
func download(ctx context.Context, address string, display *progress.Display) (*WordNet, error) {
	cache, err := hub.OwnCache()
	if err != nil {
		return nil, err
	}
	cached := filepath.Join(cache, "wordnet-v1", fmt.Sprintf("%x.tar.gz", sha256.Sum256([]byte(shown(address)))))
	if _, err := os.Stat(cached); err == nil {
		if w, err := read(cached); err == nil {
			return w, nil
		}
	}
	task := display.Start("downloading WordNet", 0, "")
	defer task.Done()
	var data []byte
	err = fetch.Get(ctx, address, func(response *http.Response) (err error) {
		data, err = readAll(response.Body)
		return err
	})
	if err != nil {
		return nil, err
	}
	if sum := fmt.Sprintf("%x", sha256.Sum256(data)); path.Base(address) == princetonFile && sum != princetonSHA256 {
		return nil, fmt.Errorf("its SHA-256 is %s, which is not that of Princeton's %s", sum, princetonFile)
	}
	w, err := readArchive(func(visit func(archive.Entry) error) error {
		return archive.WalkStream(princetonFile, bytes.NewReader(data), int64(len(data)), visit)
	})
	if err != nil {
		return nil, err
	}
	return w, atomicfile.WriteBytes(cached, data)
}

// shown is a source without the password or query that a URL may have.
func shown(source string) string {
	address, err := url.Parse(source)
	if err != nil || address.Host == "" {
		return source
	}
	address.User, address.RawQuery = nil, ""
	return address.String()
}

// Pinned is a source as a manifest may keep it: with no secret, and good from any folder.
func Pinned(source string) string {
	if _, err := os.Stat(source); err == nil {
		source, _ = filepath.Abs(source) // It fails only without a working folder, where Stat would have.
	}
	return shown(source)
}
