package glossary

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"xinfotabs/langs"
)

const (
	sourceColumn = "source"
	// maxTerms bounds a row's sources times its categories times its keys.
	maxTerms = 1000
)

var (
	fieldColumns      = []string{sourceColumn, "kind", "category", "key", "gender"}
	noteColumns       = []string{"note", "notes", "comment", "comments", "remark", "remarks"}
	spreadsheetErrors = []string{"#N/A", "#NAME?", "#REF!", "#VALUE!", "#ERROR!"}
)

// Parse reads a glossary's decoded text: a header with source, optionally kind, category,
// key and gender, and a column for each language tag. Errors call it name.
func Parse(name, text string) (*File, error) {
	f := newFile()
	// Some editors save an accent apart from its letter, and a model's text has them joined.
	if err := f.read(name, norm.NFC.String(text)); err != nil {
		return nil, err
	}
	return f, nil
}

// A layout says what each column holds: a field, the tag of a language, a note, or nothing.
type layout struct {
	names     []string
	languages []int
}

func (f *File) read(name, text string) error {
	records := readRecords(text)
	if records == nil {
		return fmt.Errorf("%s, line 1: no header: start with the columns source, then a tag such as de for each language, separated by tabs", name)
	}
	columns, err := f.readHeader(records[0].cells)
	if err != nil {
		return fmt.Errorf("%s, line %d: %w", name, records[0].line, err)
	}
	for _, r := range records[1:] {
		if slices.EqualFunc(r.cells, records[0].cells, func(a, b string) bool { return fold(a) == fold(b) }) {
			continue // Files that were joined repeat their header.
		}
		if err := f.readRow(columns, r); err != nil {
			return fmt.Errorf("%s, line %d: %w", name, r.line, err)
		}
	}
	return nil
}

func (f *File) readHeader(cells []string) (layout, error) {
	var columns layout
	f.languages = nil
	for i, cell := range cells {
		name := fold(cell)
		isNote := slices.Contains(noteColumns, name)
		if name != "" && !isNote && !slices.Contains(fieldColumns, name) {
			l, err := langs.Parse(cell)
			if err != nil {
				return layout{}, fmt.Errorf("column %q is not %s, note or a language tag such as de or pt-BR: rename or remove it",
					cell, strings.Join(fieldColumns, ", "))
			}
			name = l.String()
			f.languages, columns.languages = append(f.languages, l), append(columns.languages, i)
		}
		if name != "" && !isNote && slices.Contains(columns.names, name) {
			return layout{}, fmt.Errorf("two columns are %s: keep one", name)
		}
		columns.names = append(columns.names, name)
	}
	if f.languages == nil {
		return layout{}, errors.New("no column for a language: add one headed by its tag, such as de")
	}
	return columns, nil
}

func (f *File) readRow(columns layout, r record) error {
	if len(r.cells) == 1 && strings.Contains(r.cells[0], "  ") && !strings.HasPrefix(r.cells[0], "#") {
		return fmt.Errorf("%q has spaces between its cells: separate them as in the header", r.cells[0])
	}
	fields := map[string]string{}
	for i, cell := range r.cells {
		switch {
		case cell == "" || cell == "-":
		case i >= len(columns.names) || columns.names[i] == "":
			return fmt.Errorf("%q is in column %d, which has no heading: move it, or head the column", cell, i+1)
		case slices.Contains(noteColumns, columns.names[i]):
		case strings.ContainsAny(cell, "\t\n"):
			first, _, _ := strings.Cut(cell, "\n")
			return fmt.Errorf("the cell that starts %q has a tab or a line break: remove it, or close the cell's quote", first)
		case slices.Contains(spreadsheetErrors, cell):
			return fmt.Errorf("%s is a spreadsheet's error: type the text, or empty the cell", cell)
		default:
			fields[columns.names[i]] = cell
		}
	}
	if len(fields) == 0 {
		return nil
	}
	terms, err := readTerms(fields)
	if err != nil {
		return err
	}
	e := &entry{line: r.line}
	for _, i := range columns.languages {
		e.cells = append(e.cells, fields[columns.names[i]])
	}
	for _, t := range terms {
		if err := f.add(t, e, fields[sourceColumn]); err != nil {
			return err
		}
	}
	return nil
}

func readTerms(fields map[string]string) ([]term, error) {
	kind, gender := fold(fields["kind"]), fold(fields["gender"])
	sources, categories, keys := foldAll(fields[sourceColumn]), foldAll(fields["category"]), foldAll(fields["key"])
	if fields["key"] != "" || gender != "" {
		if kind = cmp.Or(kind, valueKind); kind == keyKind || kind == categoryKind {
			return nil, fmt.Errorf("only a value has a key or a gender, and this is a %s: empty those cells", kind)
		}
	}
	switch {
	case slices.Contains(sources, ""):
		return nil, errors.New("no source: give the text to be translated, or remove the row")
	case !slices.Contains([]string{"", keyKind, valueKind, categoryKind}, kind):
		return nil, fmt.Errorf("unknown kind %q: use key, value or category, or leave it empty for all three", fields["kind"])
	case !slices.Contains([]string{"", masculine, feminine}, gender):
		return nil, fmt.Errorf("unknown gender %q: use male or female, or leave it empty for both", fields["gender"])
	case len(sources)*len(categories)*len(keys) > maxTerms:
		return nil, fmt.Errorf("its sources, categories and keys make over %d combinations: split the row", maxTerms)
	}
	var terms []term
	for _, source := range sources {
		for _, category := range categories {
			for _, key := range keys {
				terms = append(terms, term{source, kind, category, key, gender})
			}
		}
	}
	return terms, nil
}

// foldAll folds a cell's alternatives. An empty cell has one, which is empty.
func foldAll(cell string) []string {
	parts := alternatives(cell)
	if parts == nil {
		return []string{""}
	}
	for i, part := range parts {
		parts[i] = fold(part)
	}
	return parts
}

// add keeps an entry only if it fills a cell that the term lacks, so repeats cost nothing.
func (f *File) add(t term, e *entry, source string) error {
	adds := false
	for i, cell := range e.cells {
		at := slices.IndexFunc(f.entries[t], func(earlier *entry) bool { return earlier.cells[i] != "" })
		if at < 0 {
			adds = adds || cell != ""
		} else if earlier := f.entries[t][at]; cell != "" && cell != earlier.cells[i] {
			return fmt.Errorf("%q is %q in %s, but %q on line %d: keep one, or give each its category or key",
				source, cell, f.languages[i], earlier.cells[i], earlier.line)
		}
	}
	if adds {
		f.entries[t], f.sources[t.source] = append(f.entries[t], e), true
	}
	return nil
}
