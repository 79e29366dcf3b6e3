package own

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
)

// A reader joins the sheets of a dataset.
type reader struct {
	source
	options dataset.Options
	sheets  []sheet
	plan    plan
	// origins says where each table was first read, and homes which splits list it.
	origins map[string]string
	homes   []home
	// wanted has the ids that statements refer to, and matched the names in the options that some sheet has.
	wanted, matched map[string]bool
	// unused names the sheets that are left out, unread the files of other formats, and copied the columns of prose that are not translated.
	unused, unread, copied []string
	// numbered counts, by split, the tables that were given ids.
	numbered map[string]int
}

type home struct{ split, table string }

func newReader(options dataset.Options) *reader {
	return &reader{
		source:  source{Dataset: dataset.Dataset{Tables: map[string]dataset.Table{}}, faults: map[string]*problem.List{}},
		options: options, plan: plan{Version: planVersion}, origins: map[string]string{}, wanted: map[string]bool{}, matched: map[string]bool{},
		numbered: map[string]int{},
	}
}

// problems gives the list for a split, or for the whole dataset if split is empty.
func (r *reader) problems(split string) *problem.List {
	if r.faults[split] == nil {
		r.faults[split] = &problem.List{}
	}
	return r.faults[split]
}

func (r *reader) addf(s sheet, row records.Row, format string, args ...any) {
	s.Blame(r.problems(s.splitOf(row)), row, format, args...)
}

func (r *reader) finish() (dataset.Source, error) {
	for _, role := range slices.Sorted(maps.Keys(r.options.Columns)) {
		if !r.matched[role] && len(r.sheets) > 0 {
			return nil, fmt.Errorf("--column %s=%s: no file has that column; %s has %.40q", role, r.options.Columns[role], r.sheets[0], r.sheets[0].Columns)
		}
	}
	if err := cmp.Or(r.problems("").Err(), r.checkLabels()); err != nil {
		return nil, err
	}
	r.findIDs()
	r.nameSplits()
	r.plan.Sheets = make([]sheetPlan, len(r.sheets))
	tables := make([][]string, len(r.sheets))
	for i, s := range r.sheets {
		tables[i] = r.readTables(s, &r.plan.Sheets[i])
	}
	for i, s := range r.sheets {
		if s.has(hypothesisRole) {
			r.readStatements(s, tables[i], &r.plan.Sheets[i])
		}
	}
	r.settle()
	for _, name := range slices.Concat(r.options.Translate, r.options.Keep) {
		if !r.matched["column "+name] {
			r.problems("").Note(fmt.Errorf("the dataset has no column or key %q to translate or keep: check its spelling", name))
		}
	}
	if err := r.problems("").Err(); err != nil {
		// The faults of single splits are listed with it, so that all can be mended at once.
		var all problem.List
		for _, faults := range r.faults {
			all.Note(faults.Err())
		}
		return nil, all.Err()
	}
	if len(r.Dataset.Splits)+len(r.faults) == 1 {
		return nil, errors.New(r.sheets[0].String() + " has a header but no records: add some")
	}
	note, err := json.Marshal(r.plan)
	r.Notes, r.description = map[string]string{planNote: string(note)}, r.describe()
	return new(r.source), err // A copy lets the sheets go.
}

// findIDs takes a grid for a record for each table, if statements name its records and not its file.
func (r *reader) findIDs() {
	for i, s := range r.sheets {
		at := s.Index("id|table|table_name")
		if s.form == grid && at >= 0 && s.Repeated == nil && !r.wanted[r.nameOf(s)] &&
			slices.ContainsFunc(s.Rows, func(row records.Row) bool { return r.wanted[strings.TrimSpace(row.Cells[at])] }) {
			r.sheets[i].makeWide(r.options.Columns, s.Columns[at])
		}
	}
}

// checkLabels keeps statements in a column with an unusual name from passing through untranslated.
func (r *reader) checkLabels() error {
	if _, named := r.options.Columns[hypothesisRole]; named || len(r.wanted) > 0 {
		return nil
	}
	for _, s := range r.sheets {
		if (s.form == nested || s.form == wide) && s.Index(cmp.Or(r.options.Columns[labelRole], usualNames(labelRole))) >= 0 {
			return fmt.Errorf("%s has labels, but no column among %.40q is known to hold statements: "+
				"name it with --column hypothesis=NAME, or give --column hypothesis= if there is none", s, s.Columns)
		}
	}
	return nil
}
