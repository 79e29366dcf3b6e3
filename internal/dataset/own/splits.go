package own

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/records"
)

var (
	shard     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-\d{5}-of-\d{5}.*`) })
	splitWord = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(train|training|dev|val|valid|validation|eval|test|testing)\d*$`)
	})
)

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// namedSplit finds a split in the name of a workbook's sheet, of a file, or of its folder, or gives "".
// claims_test_hard.csv has test_hard, and test_claims.csv has test.
func namedSplit(file, sheetName string) string {
	for _, name := range []string{sheetName, shard().ReplaceAllString(tablefile.Stem(file), ""), path.Base(path.Dir(file))} {
		parts := slices.DeleteFunc(words(name), func(word string) bool {
			return records.Find([]string{word}, "table|data|set|example|"+usualNames(hypothesisRole)) >= 0
		})
		if at := slices.IndexFunc(parts, splitWord().MatchString); at >= 0 {
			return strings.Join(parts[at:], "_")
		}
	}
	return ""
}

// splitOf gives the split of a record: that of its split column, or else of its file. Files of
// statements whose names tell of no split are a split each.
func (s sheet) splitOf(row records.Row) string {
	if cell := strings.TrimSpace(row.Cell(s.at(splitRole))); cell != "" {
		return cmp.Or(strings.Join(words(cell), "_"), cell)
	}
	return s.split
}

func (r *reader) nameSplits() {
	statements := 0
	for _, s := range r.sheets {
		if s.has(hypothesisRole) {
			statements++
		}
	}
	for i, s := range r.sheets {
		name := namedSplit(s.file, s.Name)
		if name == "" && s.has(hypothesisRole) {
			if name = dataset.DefaultSplit; statements > 1 {
				name = cmp.Or(strings.Join(words(shard().ReplaceAllString(s.ownName(), "")), "_"), name)
			}
		}
		r.sheets[i].split = name
	}
}

// ownName is that of a sheet in a workbook of several, or else that of the file.
func (s sheet) ownName() string {
	if s.siblings {
		return s.Name
	}
	return tablefile.Stem(s.file)
}

func (r *reader) split(name string) *dataset.Split {
	at := slices.IndexFunc(r.Dataset.Splits, func(split dataset.Split) bool { return split.Name == name })
	if at < 0 {
		at, r.Dataset.Splits = len(r.Dataset.Splits), append(r.Dataset.Splits, dataset.Split{Name: name})
	}
	return &r.Dataset.Splits[at]
}

// settle lists each table that no statement names in its own split, or else in the first.
func (r *reader) settle() {
	bySplit := func(a, b dataset.Split) int { return dataset.CompareSplits(a.Name, b.Name) }
	slices.SortFunc(r.Dataset.Splits, bySplit)
	first, listed := append(r.SplitNames(), dataset.DefaultSplit)[0], map[home]bool{}
	for _, split := range r.Dataset.Splits {
		for _, id := range split.TableIDs() {
			listed[home{split.Name, id}], listed[home{"", id}] = true, true
		}
	}
	for _, h := range r.homes {
		if !listed[h] {
			split := r.split(cmp.Or(h.split, first))
			split.Tables, listed[h], listed[home{"", h.table}] = append(split.Tables, h.table), true, true
		}
	}
	slices.SortFunc(r.Dataset.Splits, bySplit)
	for id, table := range r.Tables {
		table.Extra = append(table.Extra, nulls(len(r.TableColumns)-len(table.Extra))...)
		r.Tables[id] = table
	}
}
