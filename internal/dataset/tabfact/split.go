package tabfact

import (
	"strconv"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
	"xinfotabs/internal/textfile"
)

const (
	splitShape = `it is one JSON object, such as {"1-2-3.html.csv": [["a statement"], [1], "a caption"]}`
	// tagsColumn is the list of part-of-speech tags that full_cleaned.json has before the caption.
	tagsColumn = "tags"
)

// An entry is a table as a split's file names it.
type entry struct {
	id, caption, path string
	line              int
}

func readSplit(path, name string, problems *problem.List) (split dataset.Split, entries []entry) {
	object, err := readObject(path)
	problems.Note(err)
	split.Name = name
	listed, linked, tagged := map[string]bool{}, false, false
	for key, value := range object.ForEach {
		e := entry{id: key.Str, path: path, line: object.Line(key)}
		examples, caption, sound := readEntry(key.Str, value)
		if !sound {
			problems.At(path, e.line, "%.60q does not have statements, a whole number for each, and a caption; %s", e.id, splitShape)
			continue
		}
		for _, example := range examples {
			linked, tagged = linked || !example.Extra[0].Null, tagged || !example.Extra[1].Null
		}
		if e.caption = caption; !listed[e.id] {
			listed[e.id], split.Tables = true, append(split.Tables, e.id)
		}
		split.Examples, entries = append(split.Examples, examples...), append(entries, e)
	}
	if err == nil && len(entries) == 0 && len(object.Map()) == 0 {
		problems.At(path, 0, "it names no table: add some, or leave the split out with --split")
	}
	split.Columns = append(dataset.Strings(dataset.TableColumn, dataset.HypothesisColumn), dataset.Column{Name: dataset.LabelColumn, Type: dataset.Int64})
	extras := dataset.Columns{linksColumn(), {Name: tagsColumn}}
	if !tagged {
		if extras = extras[:1]; !linked {
			extras = nil
		}
	}
	split.Columns = append(split.Columns, extras...)
	for i := range split.Examples {
		split.Examples[i].Extra = append([]dataset.Datum(nil), split.Examples[i].Extra[:len(extras)]...)
	}
	split.Number()
	return split, entries
}

func readObject(path string) (tablefile.JSON, error) {
	data, err := tablefile.ReadBytes(path, records.MaxBytes)
	if err != nil {
		return tablefile.JSON{}, err
	}
	text, err := textfile.Decode(path, data)
	if err != nil {
		return tablefile.JSON{}, err
	}
	return tablefile.ParseJSON(path, text, splitShape)
}

// readEntry gives each example both its links and its tags, either of which may be null.
func readEntry(id string, entry gjson.Result) (examples []dataset.Example, caption string, sound bool) {
	parts := entry.Array()
	if len(parts) != 3 && len(parts) != 4 {
		return nil, "", false
	}
	statements, sound := tablefile.Strings(parts[0])
	labels, last := parts[1].Array(), parts[len(parts)-1]
	tags, tagged := tablefile.Strings(parts[2])
	if !sound || len(labels) != len(statements) || last.Type != gjson.String || len(parts) == 4 && (!tagged || len(tags) != len(statements)) {
		return nil, "", false
	}
	for i, statement := range statements {
		if _, err := strconv.ParseInt(labels[i].Raw, 10, 64); err != nil {
			return nil, "", false
		}
		text, links := unlink(statement)
		example := dataset.Example{TableID: id, Hypothesis: text, Label: labels[i].Raw, Extra: []dataset.Datum{links, {Null: true}}}
		if len(parts) == 4 {
			example.Extra[1] = dataset.Datum{Text: tags[i]}
		}
		examples = append(examples, example)
	}
	return examples, last.Str, true
}
