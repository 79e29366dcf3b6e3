package corrections

import (
	"fmt"
	"slices"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/premise"
)

// A Language is a dataset in one language, as it stands.
type Language struct {
	Tag string
	// Data has the corrected texts and labels, and lacks the excluded examples.
	Data dataset.Dataset
	// Segments has those of excluded examples too.
	Segments []output.Segment
	Progress Progress
	log      *Log
}

// Source gives the dataset that is to be translated: input, with the corrections of its own language.
func (l *Log) Source(input dataset.Dataset) dataset.Dataset {
	return input.WithTexts(l.sourceText)
}

func (l *Log) sourceText(input dataset.Segment) string {
	if len(l.Entries) == 0 {
		return input.Text
	}
	return l.Stand(l.sourceTag, output.Segment{ID: input.ID, Kind: input.Kind, Source: input.Text, Translation: input.Text}, input.Text).Translation
}

// Apply corrects a language. rows has a row for each segment of InputOf, is changed in place, and
// becomes the Segments. For the source's language they are output.Copies.
func (f *Folder) Apply(tag string, rows []output.Segment) (Language, error) {
	l, input := f.Log, f.InputOf(tag)
	language := Language{Tag: tag, Segments: rows, log: l}
	sources := map[string]string{}
	var err error
	language.Data, err = f.alongside(tag, rows, func(segment dataset.Segment, row *output.Segment) string {
		source := segment.Text
		if tag != l.sourceTag {
			source = l.sourceText(segment)
		}
		if *row = l.Stand(tag, *row, source); row.Machine != nil {
			sources[row.ID] = source
		}
		language.Progress.Count(row, 1)
		return row.Translation
	})
	if err != nil {
		return Language{}, err
	}
	language.Progress.Gone = len(l.Gone(tag, rows))
	if form := f.Manifest.Premise; form != (premise.Form{}) {
		if language.Data, err = premise.Fill(f.Dir, tag, form, l.Source(input), language.Data); err != nil {
			return Language{}, err
		}
	}
	// The source's files are what every language's examples and labels are restored from.
	for i := 0; i < len(language.Data.Splits) && tag != l.sourceTag; i++ {
		split := &language.Data.Splits[i]
		kept := split.Examples[:0]
		for _, example := range split.Examples {
			if label, ok := l.Label(tag, example, sources[example.ID]); ok {
				example.Label, example.Unlabelled = label, example.Unlabelled && label == example.Label
				kept = append(kept, example)
			}
		}
		split.Examples = kept
	}
	return language, nil
}

// Label gives an example's label in a language, or false if it is left out. source is its
// hypothesis in the source's language, as that stands.
func (l *Log) Label(tag string, example dataset.Example, source string) (string, bool) {
	entries := slices.DeleteFunc(on(labelMatter, l.About(tag, example.ID)), func(e *Entry) bool { return e.Source != source })
	if len(entries) == 0 {
		return example.Label, true
	}
	label, _ := agreedLabel(entries)
	return label, label != ""
}

// Write writes the language's Parquet files under dir.
func (l Language) Write(dir string) error {
	return output.WriteTranslated(dir, l.Tag, l.Data, l.Segments)
}

// Warning tells of the decisions that could not be applied, or is empty.
func (l Language) Warning() string {
	p := l.Progress
	if p.Unsettled() == 0 {
		return ""
	}
	return fmt.Sprintf("%s: segments with corrections in conflict: %d; with stale ones: %d; awaiting a build since their source was corrected: %d. `xinfotabs audit` lists them",
		l.Tag, p.Conflicts, p.Stale+p.Gone, p.Outdated)
}
