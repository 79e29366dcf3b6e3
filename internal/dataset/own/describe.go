package own

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/records"
)

// describe says which shapes were found, and remarks on what was left out.
func (r *reader) describe() string {
	forms := map[form]string{
		nested: "a table in each record", long: "tables as a record for each value", wide: "tables as a record each",
		grid: "grids with a header", object: "tables as a JSON object each", byID: "tables under their ids",
	}
	var parts []string
	for i, s := range r.sheets {
		if r.plan.Sheets[i].File == "" {
			continue
		}
		part := forms[s.form]
		if s.has(hypothesisRole) {
			part = strings.TrimPrefix(fmt.Sprintf("%s, statements in %q", part, s.Columns[s.at(hypothesisRole)]), ", ")
		}
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	if len(r.unused) > 0 {
		r.Remarks = append(r.Remarks, fmt.Sprintf("left out, as no statement names them: %d files or sheets, such as %s", len(r.unused), r.unused[0]))
	}
	if len(r.unread) > 0 {
		r.Remarks = append(r.Remarks, r.sayUnread())
	}
	if len(r.copied) > 0 {
		r.Remarks = append(r.Remarks, fmt.Sprintf("copied, not translated: the text in the columns %.40q", r.copied))
	}
	return "your own data (" + strings.Join(parts, "; ") + ")"
}

func (r *reader) sayUnread() string {
	return fmt.Sprintf("not read, as they are not named as CSV, TSV, xlsx, JSON or Parquet: %d files, such as %s", len(r.unread), r.unread[0])
}

// noteBeside remarks on what a JSON file has beside its splits, such as a description.
func (r *reader) noteBeside(s records.Sheet) {
	var names []string
	for _, m := range members(gjson.Parse("{" + s.Beside + "}")) {
		if m.value.Type == gjson.String || m.value.Type == gjson.JSON && len(items(m.value)) > 0 {
			names = append(names, m.key.Str)
		}
	}
	if names != nil {
		r.Remarks = append(r.Remarks, fmt.Sprintf("copied, not translated: %.40q, beside the splits in %s", names, s.Path))
	}
}
