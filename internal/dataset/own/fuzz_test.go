package own

import (
	"io"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
)

// FuzzSheets holds that what is read is whole, and can be written back.
func FuzzSheets(f *testing.F) {
	for _, shape := range shapes {
		files := append(txtar.Parse([]byte(shape.files)).Files, txtar.File{})
		f.Add(files[0].Data, files[1].Data)
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		r := newReader(dataset.Options{})
		for name, data := range map[string][]byte{"dev": first, "T": second} {
			if sheet, err := records.Parse(name, data); err == nil {
				r.addSheets(name, []records.Sheet{sheet})
			}
		}
		if len(r.sheets) == 0 {
			return
		}
		source, err := r.finish()
		if err != nil {
			return
		}
		var problems problem.List
		data := source.Read(source.Splits(), &problems)
		if problems.Err() != nil {
			return
		}
		data = data.WithTexts(func(s dataset.Segment) string { return s.Text + `~"` })
		for _, sheet := range r.plan.Sheets {
			for id, skeleton := range sheet.Skeletons {
				if filled, err := skeleton.fill(data.Tables[id]); err != nil || !gjson.Valid(filled.Raw) {
					t.Errorf("%s is filled as %s, %v", skeleton, filled.Raw, err)
				}
			}
		}
		all, err := files("de", data)
		for _, write := range all {
			if err := write(io.Discard); err != nil {
				t.Error(err)
			}
		}
		if err != nil {
			t.Error(err)
		}
	})
}
