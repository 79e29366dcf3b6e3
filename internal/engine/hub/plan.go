package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/engine/checkpoint"
)

// plan sorts the files that the engine reads by where they are.
type plan struct {
	repo
	remote   *remote // nil to go by the cache alone
	revision string
	commit   string

	cached  []string
	pending []remoteFile // weights come last, so that a snapshot with weights is whole
	absent  []string     // newly found to be so
}

func (c *Client) plan(ctx context.Context, name, revision string) (*plan, error) {
	if !isHubName(name) {
		return nil, errors.New("there is no such folder, and a name on the hub has the form OWNER/MODEL; check the path")
	}
	revision = cmp.Or(revision, "main")
	if !refName.MatchString(revision) {
		return nil, fmt.Errorf("revision %q is not a branch, tag or commit", revision)
	}
	r := repo{c.settings.cache, name}
	p := &plan{repo: r, remote: c.remote, revision: revision, commit: r.cachedCommit(revision)}
	err := p.survey(ctx)
	if err == nil || ctx.Err() != nil {
		return p, err
	}
	// Python does not always record which optional files a model lacks. If the hub cannot
	// say, a snapshot with the essentials will do.
	p = &plan{repo: r, revision: revision, commit: r.cachedCommit(revision)}
	if p.commit == "" || p.survey(ctx) != nil {
		return nil, err
	}
	return p, nil
}

func (p *plan) dir() string { return p.path("snapshots", p.commit) }

func (p *plan) survey(ctx context.Context) error {
	if err := p.fetchNow(ctx, configFile); err != nil {
		return err
	}
	needs, err := readNeeds(p.dir())
	if err != nil {
		return err
	}
	if err := p.wantAll(ctx, needs.all()); err != nil {
		return err
	}
	if !slices.ContainsFunc(needs.vocabularies, p.has) {
		return fmt.Errorf("%w (it has none of the tokenizer files %v); choose another model", ErrRefused, needs.vocabularies)
	}
	if p.has(modulesFile) {
		if err := p.wantAll(ctx, sentenceSettings); err != nil {
			return err
		}
	}
	return p.wantWeights(ctx)
}

// wantWeights takes one format: the one that is cached, or else the hub's best.
func (p *plan) wantWeights(ctx context.Context) error {
	entries := checkpoint.Entries()
	if i := slices.IndexFunc(entries, p.isCached); i >= 0 {
		entries = entries[i : i+1]
	}
	for _, entry := range entries {
		if err := p.wantAll(ctx, []string{entry}); err != nil {
			return err
		}
		if !p.has(entry) {
			continue
		}
		if !checkpoint.IsIndex(entry) {
			return nil
		}
		return p.wantShards(ctx, entry)
	}
	return fmt.Errorf("%w (it has neither model.safetensors nor pytorch_model.bin); choose another model", ErrRefused)
}

func (p *plan) wantShards(ctx context.Context, index string) error {
	if err := p.fetchNow(ctx, index); err != nil {
		return err
	}
	shards, err := checkpoint.Shards(filepath.Join(p.dir(), index))
	if err != nil {
		return err
	}
	for _, shard := range shards {
		if err := p.want(ctx, shard); err != nil {
			return fmt.Errorf("%s: %w", shard, err)
		}
	}
	return nil
}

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
		if err != nil && p.remote != nil {
			p.absent = append(p.absent, name)
		}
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
	if p.commit == "" {
		p.commit = file.commit
		if !plainName.MatchString(p.commit) {
			p.commit = digest(file.url, file.commit, file.etag)
		}
	}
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
