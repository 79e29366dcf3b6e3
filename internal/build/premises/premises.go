// Package premises runs the models that a folder's premises need, and notes what they decide.
// Their work goes through the folder's store, so a run that is stopped loses little.
package premises

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"syscall"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/republish"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/premise"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/wordnet"
	"xinfotabs/langs"
	"xinfotabs/quality/builtin"
)

// Options say how to write a folder's premises.
type Options struct {
	Dir string
	// Form is nil for the folder's own, or paragraphs if it has none.
	Form *premise.Form
	// WordNet is empty for the one that the folder has used, or else the usual one.
	WordNet string
	Models  lineup.Options
}

// A job notes one form for some of a folder's languages.
type job struct {
	form    premise.Form
	folder  corrections.Folder
	store   *store.Store
	flags   lineup.Options
	display *progress.Display
	// afresh has sentences translated even if they are noted already.
	afresh bool

	source      dataset.Dataset
	translators *lineup.Lineup
	embedder    *builtin.Encoder
	wordnet     func() (*wordnet.WordNet, error)
}

// Run gives a built folder's premises a form, in every language. The published files change only once all is computed.
func Run(ctx context.Context, options Options, display *progress.Display) (_ *Summary, err error) {
	manifest, err := output.ReadManifest(options.Dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%s has no finished build: give a folder that `xinfotabs build` wrote, or a dataset with --out DIR", options.Dir)
	} else if err != nil {
		return nil, err
	}
	claim, err := folder.Take(ctx, options.Dir, manifest.Source)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, claim.Release()) }()
	built, err := corrections.Open(options.Dir)
	if err != nil {
		return nil, err
	}
	j := &job{form: options.form(built.Manifest.Premise), folder: *built, flags: options.Models, display: display, afresh: true}
	if err := Check(j.form, built.Manifest.Source); err != nil {
		return nil, err
	}
	if j.useWordNet(ctx, cmp.Or(options.WordNet, j.form.WordNet)); options.WordNet != "" {
		if !j.form.Definitions {
			return nil, misuse.Errorf("--wordnet is only for definitions: add --definitions, or leave it out")
		}
		if _, err := j.wordnet(); err != nil {
			return nil, err
		}
	}
	if j.store, err = store.Open(folder.StorePath(options.Dir)); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, j.store.Close()) }()
	summary, err := j.do(ctx, built.Manifest.Tags(), built.Published, options.Models)
	if err != nil {
		return nil, err
	}
	return summary, republish.Staged(ctx, claim, options.Dir, func(f *corrections.Folder) error {
		f.Manifest.Premise = j.form
		return nil
	})
}

// form carries the folder's models over to the form that is asked for.
func (o Options) form(earlier premise.Form) premise.Form {
	form := *cmp.Or(o.Form, new(cmp.Or(earlier, premise.Form{Name: premise.Paragraph})))
	if form.Definitions {
		form.WordNet = cmp.Or(wordnet.Pinned(o.WordNet), earlier.WordNet)
	}
	if form.Definitions || form.Rows > 0 {
		form.Embedder = earlier.Embedder
	}
	return form
}

// Check refuses a form that a dataset in this language cannot be given.
func Check(form premise.Form, source langs.Language) error {
	if form.HasSentences() && source.Base() != langs.English {
		return misuse.Errorf("templates and definitions are made from English, but the dataset is in %s: give --form %s, with --rows if you like", source, premise.KeyValue)
	}
	return form.Check()
}

// A Build is a folder as it is about to be published. Its manifest names the form and the models.
type Build struct {
	Folder corrections.Folder
	// Tags are the languages that were built, and Rows gives the segments of each.
	Tags  []string
	Rows  func(tag string) ([]output.Segment, error)
	Store *store.Store
	// Translators are the build's own. Where it has none, as in an import, they are chosen by Flags.
	Translators *lineup.Lineup
	Flags       lineup.Options
}

// Refresh extends the notes of a folder's form, if it has one, to all that was built.
func Refresh(ctx context.Context, b Build, display *progress.Display) error {
	j := &job{form: b.Folder.Manifest.Premise, folder: b.Folder, store: b.Store, translators: b.Translators, flags: b.Flags, display: display}
	if j.form == (premise.Form{}) {
		return nil
	}
	j.useWordNet(ctx, j.form.WordNet)
	source := b.Folder.Manifest.Source.String()
	_, err := j.do(ctx, append([]string{source}, b.Tags...), func(tag string) ([]output.Segment, error) {
		if tag == source {
			return output.Copies(b.Folder.Input.Segments()), nil
		}
		return b.Rows(tag)
	}, lineup.Options{})
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("premises (%s): %w; `xinfotabs premise %s` changes how they are made", j.form, err, b.Folder.Dir)
	}
	return err
}

func (j *job) useWordNet(ctx context.Context, source string) {
	j.wordnet = sync.OnceValues(func() (*wordnet.WordNet, error) { return wordnet.Open(ctx, source, j.display) })
}
