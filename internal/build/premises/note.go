package premises

import (
	"cmp"
	"context"
	"errors"
	"maps"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/embedding"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/premise"
	"xinfotabs/quality"
)

// do writes the notes of some languages, the source's first. flags may name another embedder.
func (j *job) do(ctx context.Context, tags []string, rowsOf func(tag string) ([]output.Segment, error), flags lineup.Options) (_ *Summary, err error) {
	summary := &Summary{Form: j.form}
	j.source = j.folder.Log.Source(j.folder.Input)
	// The languages are read without premises, as those are what is being made.
	j.folder.Manifest.Premise = premise.Form{}
	if j.form.Rows > 0 || j.form.Definitions {
		pin := cmp.Or(j.form.Embedder, lineup.Pin{Model: lineup.SmallEmbedder})
		if j.embedder, j.form.Embedder, err = embedding.Open(ctx, quality.Multilingual, pin, flags, j.display); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, j.embedder.Close()) }()
	}
	if j.translators == nil && j.form.HasSentences() && len(tags) > 1 {
		err = j.chooseTranslators(ctx, tags[1:])
		if j.translators != nil {
			defer func() { err = errors.Join(err, j.translators.Close()) }()
		}
		if err != nil {
			return nil, err
		}
	}
	definitions, err := j.define(ctx)
	if err != nil {
		return nil, err
	}
	for _, tag := range tags {
		rows, err := rowsOf(tag)
		if err != nil {
			return nil, err
		}
		language, err := j.folder.Apply(tag, rows)
		if err != nil {
			return nil, err
		}
		// An excluded example may be taken in again, and must then have its rows.
		own, err := j.folder.Translated(language)
		if err != nil {
			return nil, err
		}
		counts, err := j.note(ctx, tag, own, definitions)
		if err != nil {
			return nil, err
		}
		summary.Languages = append(summary.Languages, counts)
	}
	if j.translators != nil {
		summary.Usage = j.translators.Usage()
	}
	return summary, nil
}

func (j *job) note(ctx context.Context, tag string, own dataset.Dataset, definitions map[string]string) (Counts, error) {
	notes, err := premise.ReadNotes(j.folder.Dir, tag)
	if errors.Is(err, premise.ErrNewer) {
		return Counts{}, err
	} else if err != nil {
		notes = premise.NewNotes()
	}
	maps.Copy(notes.Definitions, definitions)
	if err := j.chooseRows(ctx, tag, own, notes); err != nil {
		return Counts{}, err
	}
	sentences := notes.Sayable(j.form, j.source, own)
	if tag != j.folder.Manifest.Source.String() {
		if notes.Sentences == nil {
			notes.Sentences = map[string]string{}
		}
		if err := j.translate(ctx, tag, sentences, notes.Sentences); err != nil {
			return Counts{}, err
		}
	}
	filled, err := notes.Fill(j.form, j.source, own)
	if err != nil || j.form == (premise.Form{}) {
		return count(tag, filled, nil, notes), err
	}
	return count(tag, filled, sentences, notes), notes.Write(j.folder.Dir, tag)
}
