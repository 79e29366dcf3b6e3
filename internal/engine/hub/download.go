package hub

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	incomplete = ".incomplete"
	lockPoll   = 100 * time.Millisecond
)

// carryOut downloads what is pending.
func (p *plan) carryOut(ctx context.Context, report func(Progress)) error {
	total, _ := p.downloadSize()
	var before int64
	for _, file := range p.pending {
		size := max(file.size, 0)
		advance := func(done int64) {
			if report != nil {
				report(Progress{Model: p.name, Done: before + min(done, size), Total: total})
			}
		}
		if err := p.download(ctx, file, advance); err != nil {
			return err
		}
		advance(size)
		before += size
	}
	if err := p.record(); err != nil && p.cachedCommit(p.revision) != p.commit {
		return err // a read-only cache that has the model is no fault
	}
	return nil
}

// downloadSize gives the bytes that are pending, and how many an earlier run has left.
func (p *plan) downloadSize() (total, done int64) {
	for _, file := range p.pending {
		blob, size := p.path("blobs", file.etag), max(file.size, 0)
		total += size
		done += min(size, max(fileSize(blob), fileSize(blob+incomplete)))
	}
	return total, done
}

// download puts one file into the snapshot, under the lock that Python takes for it.
func (p *plan) download(ctx context.Context, file remoteFile, advance func(done int64)) error {
	if err := errors.Join(os.MkdirAll(p.locks(), 0o777), os.MkdirAll(p.path("blobs"), 0o777)); err != nil {
		return fmt.Errorf("%w; set HF_HOME to a folder that you can write to", err)
	}
	lock := flock.New(filepath.Join(p.locks(), file.etag+".lock"), flock.SetPermissions(0o666))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	blob := p.path("blobs", file.etag)
	if !exists(blob) && !p.isCached(file.name) {
		if err := p.remote.fill(ctx, file, blob+incomplete, advance); err != nil {
			return fmt.Errorf("%s: %w", file.name, err)
		}
		if err := os.Rename(blob+incomplete, blob); err != nil {
			return err
		}
	}
	return link(blob, filepath.Join(p.dir(), file.name))
}
