package build

import (
	"bytes"
	"context"
	"encoding/gob"
	"path/filepath"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/premise"
)

// A receipt says that a language's files are just what a run would write, and holds what that run
// would report. The store keeps it under the language's state, so any change makes it lapse.
type receipt struct {
	// Languages and Notes are its share of the Summary.
	Languages []LanguageSummary
	Notes     []string
	// Retried is set if some text failed. Next is then the model that had a try at it, if any had.
	Retried bool
	Next    lineup.Pin
}

const receiptSignature = "receipt"

// A state is all that decides a language's files, and the files themselves.
type state struct {
	Program, Dataset, Corrections, Files digest
	Source, Tag                          string
	Splits                               map[string]output.Split
	Language                             output.Language
	// Recipe is nil for a language that is only to be corrected, as the source's is.
	Recipe *recipe
}

// stateOf is nil if the state cannot be known. Premises rest on more, such as a WordNet, and so have none.
func (r *run) stateOf(manifest output.Manifest, tag string, made *recipe) *state {
	files, err := folderDigest(filepath.Join(r.options.Out, tag))
	if err != nil || manifest.Premise != (premise.Form{}) {
		return nil
	}
	program, err := programDigest()
	if err != nil {
		return nil
	}
	s := &state{
		Program: program, Dataset: r.digest(), Corrections: r.corrections, Files: files,
		Source: manifest.Source.String(), Tag: tag, Splits: map[string]output.Split{}, Language: manifest.Languages[tag], Recipe: made,
	}
	for _, name := range manifest.SplitsOf(tag) {
		s.Splits[name] = r.splits[name]
	}
	return s
}

// findReceipt gives nil if there is none for the language as it now is.
func (r *run) findReceipt(ctx context.Context, manifest output.Manifest, tag string, made *recipe) (*receipt, error) {
	s := r.stateOf(manifest, tag, made)
	if s == nil {
		return nil, nil
	}
	encoded, err := store.Recall[[]byte](ctx, r.store, receiptSignature, s)
	if encoded == nil {
		return nil, err
	}
	var found receipt
	return &found, gob.NewDecoder(bytes.NewReader(*encoded)).Decode(&found)
}

// keepReceipt reports no error, as the files are published, and a lost receipt costs only time.
// It uses gob, as a summary's JSON is for users and leaves some out.
func (r *run) keepReceipt(manifest output.Manifest, tag string, made *recipe, kept receipt) {
	var encoded bytes.Buffer
	if s := r.stateOf(manifest, tag, made); s != nil && gob.NewEncoder(&encoded).Encode(kept) == nil {
		_ = store.Remember(r.store, receiptSignature, s, encoded.Bytes())
	}
}

// spareUpToDate leaves the languages that have a receipt out of the stages.
func (r *run) spareUpToDate(ctx context.Context) (int, error) {
	if r.options.imports != nil {
		return 0, nil
	}
	var open []*target
	var tags []string
	for _, t := range r.targets {
		t.recipe = r.recipeOf(t)
		upToDate, err := r.isUpToDate(ctx, t)
		if err != nil {
			return 0, err
		}
		if upToDate {
			r.spared, tags = append(r.spared, t), append(tags, t.tag)
		} else {
			open = append(open, t)
		}
	}
	if r.targets = open; len(tags) > 0 {
		r.display.Printf("up to date: %s", strings.Join(tags, ","))
	}
	return 0, nil
}

func (r *run) isUpToDate(ctx context.Context, t *target) (bool, error) {
	found, err := r.findReceipt(ctx, r.earlier, t.tag, t.recipe)
	if err != nil || found == nil || !found.Retried {
		return found != nil, err
	}
	next, err := r.nextModel(ctx, t)
	return next == found.Next, err
}
