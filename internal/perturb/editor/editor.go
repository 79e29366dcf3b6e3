// Package editor serves the page on which people mend counterfactual tables and label their hypotheses.
package editor

import (
	"context"
	"embed"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"sync"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/dataset/tabpert"
	"xinfotabs/internal/listen"
	"xinfotabs/internal/perturb"
	"xinfotabs/internal/webapp"
)

//go:embed page
var page embed.FS

// An Editor serves one folder that perturb wrote. Several may serve the same.
type Editor struct {
	dir, reviewer string
	mutex         sync.Mutex
	folder        *perturbed.Folder
}

// Open reads a folder. reviewer is the name that the page offers, and may be empty.
func Open(dir, reviewer string) (*Editor, error) {
	folder, err := perturbed.Open(dir)
	return &Editor{dir: dir, reviewer: reviewer, folder: folder}, err
}

// Serve answers until ctx ends, and then brings TabPert's files up to date.
func (e *Editor) Serve(ctx context.Context, listener *listen.Listener) error {
	return errors.Join(listener.Serve(ctx, e.Handler()), e.Rewrite(context.WithoutCancel(ctx)))
}

// Rewrite brings TabPert's files up to date.
func (e *Editor) Rewrite(ctx context.Context) error {
	_, err := current(e, func() (any, error) { return nil, perturb.WriteTabPert(ctx, e.dir, e.folder) })
	return err
}

// current runs use alone, on the folder as it is on disk.
func current[T any](e *Editor, use func() (T, error)) (result T, err error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if err := e.folder.Refresh(); err != nil {
		return result, err
	}
	return use()
}

// Handler gives the page and its API.
func (e *Editor) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /api/overview", webapp.Answer(func(*http.Request) (any, error) { return current(e, e.overview) }))
	mux.Handle("GET /api/tables", webapp.Answer(func(*http.Request) ([]listed, error) {
		return current(e, func() ([]listed, error) { return list(e.folder), nil })
	}))
	mux.Handle("GET /api/family", webapp.Answer(func(r *http.Request) (shownFamily, error) {
		return current(e, func() (shownFamily, error) { return show(e.folder, r.URL.Query().Get("id")) })
	}))
	mux.Handle("POST /api/edit", webapp.Receive(func(r *http.Request, a act) (shownFamily, error) {
		return e.save(r.Context(), a, a.edit)
	}))
	mux.Handle("POST /api/undo", webapp.Receive(func(r *http.Request, a act) (shownFamily, error) {
		return e.save(r.Context(), a, a.undo)
	}))
	return webapp.Handler(mux, page)
}

func (e *Editor) overview() (any, error) {
	dir, err := filepath.Abs(e.dir)
	return map[string]any{
		"name": filepath.Base(dir), "reviewer": e.reviewer, "revision": e.folder.Generation(), "torn": e.folder.Torn(),
		"labels": labels(e.folder), "strategies": tabpert.StrategyNames(),
	}, err
}

func (e *Editor) save(ctx context.Context, a act, edit func(*perturbed.Folder) (perturbed.Edit, error)) (shownFamily, error) {
	return current(e, func() (shownFamily, error) {
		if err := e.folder.Save(ctx, a.By, func() (perturbed.Edit, error) { return edit(e.folder) }); err != nil {
			return shownFamily{}, err
		}
		return show(e.folder, a.Family)
	})
}

// undo withdraws the edit whose id is the act's text.
func (a act) undo(folder *perturbed.Folder) (perturbed.Edit, error) {
	family, err := find(folder, a.Family)
	if err != nil {
		return perturbed.Edit{}, err
	}
	edits := history(folder, family)
	at := slices.IndexFunc(edits, func(e *perturbed.Edit) bool { return e.ID == a.Text })
	if at < 0 || !folder.CanUndo(edits[at]) {
		return perturbed.Edit{}, errStale
	}
	return perturbed.Edit{What: "undid: " + edits[at].What, Undoes: a.Text}, nil
}
