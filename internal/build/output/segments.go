package output

import (
	"io"
	"path/filepath"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/sourcegraph/conc/pool"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/splitfile"
	"xinfotabs/quality"
	"xinfotabs/quality/check"
	"xinfotabs/quality/risk"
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
	Model   *string  `parquet:"model,dict"`
	Reasons []Reason `parquet:"reasons,list"`
	// Review says what people made of the text, and is empty if none has decided on it.
	Review string `parquet:"review,optional,dict"`
	// Machine is nil unless corrections have changed the row.
	Machine *Machine `parquet:"machine"`
}

// A Reason is a risk.Reason.
type Reason struct {
	Text  string `parquet:"text" json:"text"`
	Side  string `parquet:"side,dict" json:"side,omitempty"`
	Start int    `parquet:"start" json:"start"`
	End   int    `parquet:"end" json:"end"`
}

// Copies gives a row for each source, with the source's text as its translation.
func Copies(sources []dataset.Segment) []Segment {
	rows := make([]Segment, len(sources))
	for i, source := range sources {
		rows[i] = Segment{ID: source.ID, Kind: source.Kind, TableID: source.TableID, Source: source.Text, Translation: source.Text}
	}
	return rows
}

// Untranslated tells whether the segment is flagged as being only its source.
func (s Segment) Untranslated() bool { return slices.Contains(s.Flags, check.Untranslated) }

// Score points to the field of one of quality.Names, or of the risk.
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
	case risk.Name:
		return &s.Risk
	}
	panic("no column for the score " + name)
}

// WriteTranslated writes a language's folder. segments has a row for each of translated.Segments.
// Each file appears whole or not at all.
func WriteTranslated(dir, tag string, translated dataset.Dataset, segments []Segment) error {
	files := pool.New().WithErrors().WithFirstError().WithMaxGoroutines(2)
	files.Go(func() error { return WriteSegments(dir, tag, segments) })
	verdicts := Judge(segments)
	for _, split := range translated.Splits {
		files.Go(func() error {
			return atomicfile.Write(parquetPath(dir, tag, split.Name), func(w io.Writer) error { return splitfile.Write(w, translated, split, verdicts.Of) })
		})
	}
	return files.Wait()
}

// The writer holds a row group in memory, and what one call gives it uncompressed.
const groupSegments, callSegments = 100_000, 2048

// WriteSegments writes what ReadSegments reads.
func WriteSegments(dir, tag string, segments []Segment) error {
	return atomicfile.Write(parquetPath(dir, tag, segmentsName), func(w io.Writer) error { return EncodeSegments(w, segments) })
}

// EncodeSegments writes what segments.parquet holds.
func EncodeSegments(w io.Writer, segments []Segment) error {
	writer := parquet.NewGenericWriter[Segment](w, parquet.Compression(&parquet.Zstd), parquet.MaxRowsPerRowGroup(groupSegments))
	for some := range slices.Chunk(segments, callSegments) {
		if _, err := writer.Write(some); err != nil {
			return err
		}
	}
	return writer.Close()
}

func parquetPath(dir, tag, name string) string { return filepath.Join(dir, tag, name+".parquet") }
