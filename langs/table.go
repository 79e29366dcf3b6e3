package langs

import (
	"embed"
	"strings"
	"sync"
)

//go:embed data/*.tsv
var data embed.FS

// A record is one line of a data file, by column name. A cell holds "-" when it is empty.
type record map[string]string

func (r record) list(column string) []string { return strings.Fields(r[column]) }

func readTable(name string) []record {
	text, err := data.ReadFile("data/" + name)
	if err != nil {
		panic(err)
	}
	var columns []string
	var records []record
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		if columns == nil {
			columns = cells
			continue
		}
		r := make(record, len(columns))
		for i, cell := range cells {
			if cell != "-" {
				r[columns[i]] = cell
			}
		}
		records = append(records, r)
	}
	return records
}

// byTag indexes a data file by tag and synonym, on first use, so that start-up pays nothing.
func byTag(name string) func() map[string]record {
	return sync.OnceValue(func() map[string]record {
		index := map[string]record{}
		for _, r := range readTable(name) {
			for _, tag := range append(r.list("synonyms"), r["tag"]) {
				index[tag] = r
			}
		}
		return index
	})
}

var (
	languages = byTag("languages.tsv")
	rankings  = byTag("rankings.tsv")
	paper     = byTag("paper.tsv")
)

// record is the line that describes exactly this language, or nil. A script that the
// language has anyway changes nothing, so zh-Hans finds zh.
func (l Language) record() record {
	if r, ok := languages()[l.String()]; ok {
		return r
	}
	if l.script != "" && l.script == l.Base().Script() {
		return Language{code: l.code, region: l.region}.record()
	}
	return nil
}

// All returns the listed languages, in order of tag.
func All() []Language {
	var all []Language
	for _, r := range readTable("languages.tsv") {
		all = append(all, MustParse(r["tag"]))
	}
	return all
}
