package perturb

import (
	"fmt"
	"strings"
	"unicode"

	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/langs"
	"xinfotabs/langs/numeral"
)

// A subject is a table that is to be copied, or to give values.
type subject struct {
	perturbed.Family
	readings []reading
	// folded has each row's values as FoldKey leaves them.
	folded [][]string
}

func newSubject(family perturbed.Family, from langs.Language) *subject {
	table := &subject{Family: family}
	for _, row := range family.Original.Rows {
		texts := row.Texts()
		table.readings = append(table.readings, read(row.Key, texts, from))
		for i, text := range texts {
			texts[i] = perturbed.FoldKey(text)
		}
		table.folded = append(table.folded, texts)
	}
	return table
}

// A donor is a value, or all of a row that has dates, as those belong together.
type donor struct {
	table   *subject
	key     string
	values  []string
	reading reading
	cut     bool
	// folded is the value of a donor without dates, as FoldKey leaves it.
	folded string
}

// parts gives what a row has to swap. A row with a time that cannot be read has nothing.
func parts(table *subject, row int) (found []*donor) {
	key, texts, r := table.Original.Rows[row].Key, table.Original.Rows[row].Texts(), table.readings[row]
	if r.vague || r.widowed {
		return nil
	}
	if len(r.periods) > 0 {
		return []*donor{{table: table, key: key, values: texts, reading: r}}
	}
	for i := range texts {
		found = append(found, &donor{table: table, key: key, values: texts[i : i+1], reading: r, folded: table.folded[row][i]})
	}
	return found
}

// shape keeps a count from standing for a name, a range for a day, and the living for the dead.
func (d *donor) shape() string {
	text, r := strings.Join(d.values, " "), d.reading
	if len(r.periods) > 0 {
		role := ""
		if r.role == birth || r.role == death {
			role = r.role
		}
		return fmt.Sprint("date", role, r.dateRow, r.end().First == numeral.Ongoing, role == "" && r.start().Last < r.end().First, role != death && patterns().age.MatchString(text))
	}
	first := strings.IndexFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	switch {
	case first < 0:
		return "empty"
	case strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Sc, r) }):
		return "money"
	case unicode.IsDigit([]rune(text[first:])[0]):
		return fmt.Sprint("figure", strings.ContainsFunc(text, unicode.IsLetter))
	}
	return "words"
}

// placed gives the donor's values as they stand under a key of a table.
func (d *donor) placed(table *subject, key string) []perturbed.Value {
	bits := perturbed.Differences(&d.table.Family, d.key, &table.Family, key)
	values := make([]perturbed.Value, len(d.values))
	for i, text := range d.values {
		values[i] = perturbed.Value{Text: text, Table: d.table.Original.ID, Key: d.key, Bits: bits, Adjusted: d.cut && i == 0}
	}
	return values
}

// ends tells whether a row with dates already says what the donor does.
func (d *donor) ends(row perturbed.Row) bool {
	return strings.HasSuffix(strings.Join(row.Texts(), " "), strings.Join(d.values, " "))
}
