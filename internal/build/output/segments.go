package output

import (
	"io"
	"path/filepath"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/dataset"
	"xinfotabs/quality"
)

const segmentsName = "segments"

// A Segment is a row of segments.parquet. A nil field is null.
type Segment struct {
	ID              string       `parquet:"id"`
	Kind            dataset.Kind `parquet:"kind,dict"`
	TableID         string       `parquet:"table_id,dict"`
	Source          string       `parquet:"source"`
	Translation     string       `parquet:"translation"`
	BackTranslation *string      `parquet:"back_translation"`
	Paraphrase      *float64     `parquet:"paraphrase"`
	Multilingual    *float64     `parquet:"multilingual"`
	BERTScore       *float64     `parquet:"bertscore"`
	Likelihood      *float64     `parquet:"likelihood"`
	Risk            *float64     `parquet:"risk"`
	Flags           []string     `parquet:"flags,list"`
	// Model is nil for text that was copied.
	Model *string `parquet:"model,dict"`
}

// Copies gives a row for each source, with the source's text as its translation.
func Copies(sources []dataset.Segment) []Segment {
	rows := make([]Segment, len(sources))
	for i, source := range sources {
		rows[i] = Segment{ID: source.ID, Kind: source.Kind, TableID: source.TableID, Source: source.Text, Translation: source.Text}
	}
	return rows
}

// Score points to the field of one of quality.Names.
func (s *Segment) Score(name string) **float64 {
	switch name {
	case quality.Paraphrase:
		return &s.Paraphrase
	case quality.Multilingual:
		return &s.Multilingual
	case quality.BERTScore:
		return &s.BERTScore
	case quality.Likelihood:
		return &s.Likelihood
	}
	panic("no column for the score " + name)
}

// WriteLanguage writes a language's folder. segments has a row for each of source.Segments.
// Each file appears whole or not at all.
func WriteLanguage(dir, tag string, source dataset.Dataset, segments []Segment) error {
	// A hypothesis's id has colons and a table's has none, so one map holds the flags of both.
	flags := map[string][]string{}
	next := 0
	translated := source.WithTexts(func(dataset.Segment) string {
		segment := segments[next]
		next++
		owner := segment.TableID
		if segment.Kind == dataset.Hypothesis {
			owner = segment.ID
		}
		flags[owner] = append(flags[owner], segment.Flags...)
		return segment.Translation
	})
	for _, split := range translated.Splits {
		err := atomicfile.Write(parquetPath(dir, tag, split.Name), func(w io.Writer) error { return writeSplit(w, translated, split, flags) })
		if err != nil {
			return err
		}
	}
	return atomicfile.Write(parquetPath(dir, tag, segmentsName), func(w io.Writer) error {
		return parquet.Write(w, segments, parquet.Compression(&parquet.Zstd))
	})
}

func parquetPath(dir, tag, name string) string { return filepath.Join(dir, tag, name+".parquet") }
