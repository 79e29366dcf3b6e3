package hub

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"xinfotabs/internal/atomicfile"
)

func (p *plan) isCached(name string) bool {
	return p.commit != "" && exists(filepath.Join(p.dir(), name))
}

func (p *plan) pendingIndex(name string) int {
	return slices.IndexFunc(p.pending, func(f remoteFile) bool { return f.name == name })
}

func (p *plan) has(name string) bool {
	return slices.Contains(p.cached, name) || p.pendingIndex(name) >= 0
}

// want adds a file that must exist.
func (p *plan) want(ctx context.Context, name string) error {
	switch {
	case p.has(name):
	case p.isCached(name):
		p.cached = append(p.cached, name)
	case p.remote == nil:
		return errNotFound
	default:
		file, err := p.stat(ctx, name)
		if err != nil {
			return err
		}
		p.pending = append(p.pending, file)
	}
	return nil
}

// wantAll adds those of the files that exist.
func (p *plan) wantAll(ctx context.Context, names []string) error {
	for _, name := range names {
		if !p.isCached(name) && exists(p.path(".no_exist", p.commit, name)) {
			continue
		}
		err := p.want(ctx, name)
		if err != nil && !errors.Is(err, errNotFound) {
			return err
		}
		if err == nil || p.remote == nil {
			continue
		}
		if !p.served { // a mirror without the model answers 404 to everything
			if _, err := p.stat(ctx, configFile); err != nil {
				return err
			}
		}
		p.absent = append(p.absent, name)
	}
	return nil
}

// fetchNow caches a small file that says which others are needed.
func (p *plan) fetchNow(ctx context.Context, name string) error {
	if err := p.want(ctx, name); err != nil {
		return err
	}
	i := p.pendingIndex(name)
	if i < 0 {
		return nil
	}
	file := p.pending[i]
	p.pending, p.cached = slices.Delete(p.pending, i, i+1), append(p.cached, name)
	return p.download(ctx, file, func(int64) {})
}

// stat asks by the revision's name, which every mirror knows, and by the commit only if
// that name has moved on. The first answer settles the commit.
func (p *plan) stat(ctx context.Context, name string) (remoteFile, error) {
	file, err := p.remote.stat(ctx, p.name, p.revision, name)
	if p.commit != "" && file.commit != "" && file.commit != p.commit && p.revision != p.commit {
		file, err = p.remote.stat(ctx, p.name, p.commit, name)
	}
	if err != nil {
		return file, err
	}
	p.commit, p.served = cmp.Or(p.commit, file.commit, digest(file.url, file.etag)), true
	if !plainName.MatchString(file.etag) {
		file.etag = digest(p.commit, name, file.etag)
	}
	return file, nil
}

// record spares later runs, Python's too, the questions that the hub has answered.
func (p *plan) record() error {
	for _, name := range p.absent {
		if err := atomicfile.WriteBytes(p.path(".no_exist", p.commit, name), nil); err != nil {
			return err
		}
	}
	if p.cachedCommit(p.revision) == p.commit {
		return nil
	}
	return atomicfile.WriteBytes(p.path("refs", p.revision), []byte(p.commit))
}
