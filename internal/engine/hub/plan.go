package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"xinfotabs/internal/engine/checkpoint"
)

const optionalWait = 15 * time.Second

// plan sorts the files that the engine reads by where they are.
type plan struct {
	repo
	remote   *remote // nil to go by the cache alone
	revision string
	commit   string
	served   bool // whether the hub has shown that it has the commit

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
	commit := r.cachedCommit(revision)
	asked := &plan{repo: r, revision: revision, commit: commit, remote: c.remote}
	local := &plan{repo: r, revision: revision, commit: commit}
	if commit == "" || local.survey(ctx) != nil {
		return asked, asked.survey(ctx)
	}
	// Python does not always record which optional files a model lacks. If the hub cannot
	// say soon, a snapshot with the essentials will do.
	soon, cancel := context.WithTimeout(ctx, optionalWait)
	defer cancel()
	if asked.survey(soon) != nil {
		return local, ctx.Err()
	}
	return asked, nil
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
