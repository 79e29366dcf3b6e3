// Package semtabfacts reads and writes the XML files of SemEval-2021 Task 9, SEM-TAB-FACTS (Wang et al., 2021).
package semtabfacts

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/textfile"
)

// A mark says whether, in one version of the evidence, a cell bears on a statement.
type mark struct {
	Row     int     `json:"row"`
	Column  int     `json:"column"`
	Type    *string `json:"type"`
	Version *string `json:"version"`
}

var isDocument = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<document\s*>\s*(<!--(?s:.*?)-->\s*)*<table\b`) })

// Layout is an XML file, or a folder of them.
func Layout() dataset.Layout {
	marks := dataset.Column{Type: dataset.Struct, Fields: dataset.Columns{
		{Name: "row", Type: dataset.Int32}, {Name: "column", Type: dataset.Int32}, {Name: "type"}, {Name: "version"},
	}}
	return tablefile.Format{
		Name: "semtabfacts", Description: "SemTabFacts", Needs: "XML files that each have a <document> of tables",
		Extensions: []string{".xml"}, Mark: isDocument, Parse: parse, Write: write,
		TableColumns: dataset.Strings("table_name"),
		Columns:      append(dataset.Strings(dataset.TableColumn, dataset.HypothesisColumn, dataset.LabelColumn, "statement_id"), dataset.ListOf("evidence", marks)),
	}.Layout()
}

type reader struct {
	path     string
	problems *problem.List
}

func parse(path, name string, data []byte, problems *problem.List) (content tablefile.Content) {
	text, err := textfile.Decode(path, data)
	if problems.Note(err) {
		return content
	}
	root, line, err := parseXML(text)
	if err != nil {
		problems.At(path, line, "%w", err)
		return content
	}
	r, seen := reader{path, problems}, map[string]int{}
	for _, e := range root.all("document", "table") {
		table, marks := r.table(e)
		table.ID = strings.Join(append([]string{name}, strings.Fields(strings.NewReplacer("/", " ", `\`, " ").Replace(e.attributes["id"]))...), "_")
		if seen[table.ID]++; seen[table.ID] > 1 {
			table.ID += "~" + strconv.Itoa(seen[table.ID])
		}
		content.Tables, content.Examples = append(content.Tables, table), append(content.Examples, r.examples(e, table.ID, marks)...)
	}
	if content.Tables == nil {
		problems.At(path, 0, "it has no <table>: remove the file")
	}
	return content
}

// examples takes the marks by the ids of their statements.
func (r reader) examples(table *element, id string, marks map[string][]mark) (examples []dataset.Example) {
	listed := map[string]bool{}
	for _, e := range table.all("statements", "statement") {
		own, label, evidence := e.attributes["id"], e.datum("type"), dataset.Datum{Null: true}
		if marks[own] != nil {
			described, _ := json.Marshal(marks[own]) // A mark holds nothing that JSON cannot.
			if evidence = (dataset.Datum{Text: string(described)}); listed[own] {
				r.problems.At(r.path, e.line, "a second statement has the id %.40q, which evidence names: give each its own", own)
				evidence.Text = ""
			}
		}
		listed[own] = true
		examples = append(examples, dataset.Example{
			TableID: id, Hypothesis: e.attributes["text"], Label: label.Text, Unlabelled: label.Null, Extra: []dataset.Datum{e.datum("id"), evidence},
		})
	}
	for _, e := range table.all("row", "cell", "evidence") {
		if own := e.attributes["statement_id"]; !listed[own] {
			listed[own] = true
			r.problems.At(r.path, e.line, "evidence names the statement %.40q, which its table lacks: add it, or remove its evidence", own)
		}
	}
	return examples
}
