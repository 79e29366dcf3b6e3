package output

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/dataset"
	"xinfotabs/quality"
	"xinfotabs/quality/risk"
)

// ReadSegments reads a language's segments. If columns are named, the others are left empty.
func ReadSegments(dir, tag string, columns ...string) ([]Segment, error) {
	path := parquetPath(dir, tag, segmentsName)
	segments, err := readSegments(path, columns)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w; build again to write it anew", path, err)
	}
	return segments, nil
}

// readSegments goes a column at a time. parquet.ReadFile puts each row together by reflection,
// which is several times slower.
func readSegments(path string, columns []string) ([]Segment, error) {
	content, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	size, err := content.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	file, err := parquet.OpenFile(content, size, parquet.SkipPageIndex(true))
	if err != nil {
		return nil, err
	}
	rows, machines, fields := make([]Segment, file.NumRows()), map[int]*Segment{}, segmentFields()
	for column, names := range file.Schema().Columns() {
		if len(columns) > 0 && !slices.Contains(columns, names[0]) {
			continue
		}
		at := func(row int) *Segment { return &rows[row] }
		if names[0] == "machine" && len(names) > 1 {
			names, at = names[1:], func(row int) *Segment {
				if machines[row] == nil {
					machines[row] = &Segment{}
				}
				return machines[row]
			}
		}
		name := names[0]
		if name == "reasons" {
			name += "." + names[len(names)-1]
		}
		field, known := fields[name]
		if !known {
			continue
		}
		err := eachValue(file, column, func(row, item int, v parquet.Value) bool {
			fits := v.Kind() == field.kind && row >= 0 && row < len(rows)
			if fits {
				field.set(at(row), item, v)
			}
			return fits
		})
		if err != nil {
			return nil, fmt.Errorf("column %s: %w", name, err)
		}
	}
	for row, machine := range machines {
		rows[row].Machine = machine.AsMachine()
	}
	return rows, nil
}

// A field takes a column's values. item counts those of a list.
type field struct {
	kind parquet.Kind
	set  func(s *Segment, item int, v parquet.Value)
}

func segmentFields() map[string]field {
	text := func(set func(*Segment, int, string)) field {
		return field{parquet.ByteArray, func(s *Segment, item int, v parquet.Value) { set(s, item, string(v.ByteArray())) }}
	}
	reason := func(s *Segment, item int) *Reason {
		for len(s.Reasons) <= item {
			s.Reasons = append(s.Reasons, Reason{})
		}
		return &s.Reasons[item]
	}
	fields := map[string]field{
		"id":               text(func(s *Segment, _ int, v string) { s.ID = v }),
		"kind":             text(func(s *Segment, _ int, v string) { s.Kind = dataset.Kind(v) }),
		"table_id":         text(func(s *Segment, _ int, v string) { s.TableID = v }),
		"source":           text(func(s *Segment, _ int, v string) { s.Source = v }),
		"translation":      text(func(s *Segment, _ int, v string) { s.Translation = v }),
		"back_translation": text(func(s *Segment, _ int, v string) { s.BackTranslation = &v }),
		"model":            text(func(s *Segment, _ int, v string) { s.Model = &v }),
		"review":           text(func(s *Segment, _ int, v string) { s.Review = v }),
		"flags":            text(func(s *Segment, _ int, v string) { s.Flags = append(s.Flags, v) }),
		"reasons.text":     text(func(s *Segment, item int, v string) { reason(s, item).Text = v }),
		"reasons.side":     text(func(s *Segment, item int, v string) { reason(s, item).Side = v }),
		"reasons.start":    {parquet.Int64, func(s *Segment, item int, v parquet.Value) { reason(s, item).Start = int(v.Int64()) }},
		"reasons.end":      {parquet.Int64, func(s *Segment, item int, v parquet.Value) { reason(s, item).End = int(v.Int64()) }},
	}
	for _, name := range append([]string{risk.Name}, quality.Names()...) {
		fields[name] = field{parquet.Double, func(s *Segment, _ int, v parquet.Value) { *s.Score(name) = new(v.Double()) }}
	}
	return fields
}

// eachValue gives take the values of a column that are not null, until it refuses one.
func eachValue(file *parquet.File, column int, take func(row, item int, v parquet.Value) bool) error {
	values, row, item := make([]parquet.Value, 512), -1, 0
	for _, group := range file.RowGroups() {
		chunk := group.ColumnChunks()[column]
		// Most columns are those of Machine, which is seldom there.
		if own, ok := chunk.(*parquet.FileColumnChunk); ok && own.NullCount() == own.NumValues() {
			row += int(group.NumRows())
			continue
		}
		reader := parquet.NewColumnChunkValueReader(chunk)
		var err error
		for n := 0; err == nil; {
			n, err = reader.ReadValues(values)
			for _, v := range values[:n] {
				if item++; v.RepetitionLevel() == 0 {
					row, item = row+1, 0
				}
				if !v.IsNull() && !take(row, item, v) {
					return errors.Join(errors.New("it holds what no build writes"), reader.Close())
				}
			}
		}
		if closed := reader.Close(); !errors.Is(err, io.EOF) || closed != nil {
			return errors.Join(err, closed)
		}
	}
	return nil
}
