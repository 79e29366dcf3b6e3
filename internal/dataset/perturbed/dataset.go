package perturbed

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/dataset/tabpert"
)

// Dataset gives the copies as they stand.
func (f *Folder) Dataset() dataset.Dataset {
	text := dataset.Column{}
	data := dataset.Dataset{
		Layout: Name, Tables: map[string]dataset.Table{},
		TableColumns: append(tabpert.TableColumns(), dataset.ListOf("sources", dataset.ListOf("", text)), dataset.Column{Name: "original_table_id"}),
	}
	categories := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(f.KeyCategories)) {
		for _, key := range f.KeyCategories[name] {
			categories[key] = append(categories[key], name)
		}
	}
	if file, err := json.Marshal(f.KeyCategories); err == nil && len(categories) > 0 {
		data.Notes = map[string]string{tabpert.CategoriesFile: string(file)}
	}
	columns := dataset.Columns{
		{Name: dataset.TableColumn}, {Name: dataset.HypothesisColumn}, {Name: dataset.LabelColumn, Type: f.LabelType},
		dataset.ListOf(tabpert.StrategiesColumn, text), {Name: tabpert.KeysColumn},
		{Name: "original_id"}, {Name: "unconfirmed_label", Type: f.LabelType}, dataset.ListOf("changed_rows", text),
	}
	splits := map[string]*dataset.Split{}
	split := func(name string) *dataset.Split {
		if splits[name] == nil {
			splits[name] = &dataset.Split{Name: name, Columns: columns}
		}
		return splits[name]
	}
	for i, copies := range iter.Map(f.Families, func(family *Family) []converted { return f.convert(family, columns, categories) }) {
		for _, c := range copies {
			data.Tables[c.table.ID] = c.table
			for _, name := range f.Families[i].Splits {
				split(name).Tables = append(split(name).Tables, c.table.ID)
			}
			for name, examples := range c.examples {
				split(name).Examples = append(split(name).Examples, examples...)
			}
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(splits), dataset.CompareSplits) {
		splits[name].Number()
		tabpert.AddRelevantRows(splits[name], data.Tables)
		data.Splits = append(data.Splits, *splits[name])
	}
	return data
}

// A converted copy has its examples by split.
type converted struct {
	table    dataset.Table
	examples map[string][]dataset.Example
}

func (f *Folder) convert(family *Family, columns dataset.Columns, categories map[string][]string) (copies []converted) {
	for _, made := range family.Copies {
		c, _ := f.View(made)
		table, examples := c.table(family.Category), map[string][]dataset.Example{}
		table.Extra = append(tabpert.TableExtra(table, c.ofValues(Value.bits), categories),
			dataset.Datum{Text: tablefile.List(c.ofValues(Value.source), tablefile.StringList)}, dataset.Datum{Text: family.Original.ID})
		for _, h := range c.Hypotheses {
			examples[h.Split] = append(examples[h.Split], columns.Example(c.data(h)))
		}
		copies = append(copies, converted{table, examples})
	}
	return copies
}

func (c Copy) data(h Hypothesis) []dataset.Datum {
	orNull := func(text string) dataset.Datum { return dataset.Datum{Text: text, Null: text == ""} }
	return []dataset.Datum{
		{Text: c.ID}, {Text: h.Text}, orNull(h.Label),
		{Text: tablefile.StringList(h.Strategies)}, {Text: tabpert.KeyList(h.Relevant)},
		orNull(h.Original), orNull(h.Unconfirmed), {Text: tablefile.StringList(h.Changed)},
	}
}

func (c Copy) ofValues(text func(Value) string) [][]string {
	rows := make([][]string, len(c.Rows))
	for r, row := range c.Rows {
		for _, value := range row.Values {
			rows[r] = append(rows[r], text(value))
		}
	}
	return rows
}

func (v Value) bits() string { return fmt.Sprintf("%07b", v.Bits) }

func (v Value) source() string {
	if v.Table == "" {
		return ""
	}
	return v.Table + ": " + v.Key
}
