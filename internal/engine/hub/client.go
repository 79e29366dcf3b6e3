// Package hub finds a model's files: in a folder, in the cache that it shares with Hugging
// Face's Python client, or on the hub.
package hub

import (
	"context"
	"errors"
	"fmt"
)

var (
	// ErrRefused means that the hub will not give this model out (401 without a token, 403
	// or 404), so another may be tried. A network error or a rejected token is not a refusal.
	ErrRefused = errors.New("the hub refused it")
	// ErrOffline means that a model is not cached and HF_HUB_OFFLINE forbids the network.
	ErrOffline = errors.New("it is not in the cache and HF_HUB_OFFLINE is set; unset that to download it")
)

// Model is a folder that holds all that the engine reads.
type Model struct {
	Name     string // the hub's name, or a folder's absolute path
	Revision string // the hub's commit, or a fingerprint of a folder's files
	Dir      string
}

// Description is what Fetch would do.
type Description struct {
	Name, Revision string // as in Model
	Size           int64  // bytes of the files that the engine reads
	Download       int64  // those of them still to download
}

// Progress is the state of one model's download. Done equals Total in the last report of
// one that succeeds.
type Progress struct {
	Model       string
	Done, Total int64 // bytes
}

// Options are what the environment does not set.
type Options struct {
	// Progress, if set, is called often by each Fetch that downloads, on its goroutine.
	Progress func(Progress)
}

// Client may be used concurrently, and beside other processes that share its cache.
type Client struct {
	options  Options
	settings settings
	remote   *remote
}

// NewClient reads HF_ENDPOINT, HF_TOKEN, HF_HOME, HF_HUB_CACHE and HF_HUB_OFFLINE.
func NewClient(options Options) *Client {
	s := readSettings()
	return &Client{options: options, settings: s, remote: newRemote(s)}
}

// Fetch gives a folder's model, or the hub's at a branch, tag or commit ("" is main). It
// downloads only what the cache lacks. A folder has only its present revision.
func (c *Client) Fetch(ctx context.Context, nameOrFolder, revision string) (Model, error) {
	if isFolder(nameOrFolder) {
		return openFolder(nameOrFolder)
	}
	p, err := c.plan(ctx, nameOrFolder, revision)
	if err == nil {
		err = p.carryOut(ctx, c.options.Progress)
	}
	if err != nil {
		return Model{}, explain(nameOrFolder, err)
	}
	return Model{Name: nameOrFolder, Revision: p.commit, Dir: p.dir()}, nil
}

// Describe fails as Fetch would, but downloads only config.json and any index of shards.
func (c *Client) Describe(ctx context.Context, nameOrFolder, revision string) (Description, error) {
	if isFolder(nameOrFolder) {
		model, err := openFolder(nameOrFolder)
		if err != nil {
			return Description{}, err
		}
		names, err := folderFiles(model.Dir)
		return Description{Name: model.Name, Revision: model.Revision, Size: sizeOf(model.Dir, names)}, err
	}
	p, err := c.plan(ctx, nameOrFolder, revision)
	if err != nil {
		return Description{}, explain(nameOrFolder, err)
	}
	total, done := p.downloadSize()
	return Description{nameOrFolder, p.commit, sizeOf(p.dir(), p.cached) + total, total - done}, nil
}

// explain allows for a name that was meant as a folder.
func explain(name string, err error) error {
	if errors.Is(err, ErrRefused) || errors.Is(err, ErrOffline) {
		return fmt.Errorf("model %s: there is no such folder, and %w", name, err)
	}
	return fmt.Errorf("model %s: %w", name, err)
}
