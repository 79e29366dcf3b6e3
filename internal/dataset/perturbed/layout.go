package perturbed

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/dataset/tabpert"
	"xinfotabs/internal/problem"
)

// Name is that of the layout.
const Name = "perturbed"

// Layout is the folder that perturb writes. A translation of it is written in TabPert's files.
func Layout() dataset.Layout {
	return dataset.Layout{Name: Name, Needs: MadeFile + ", as perturb writes it", Open: open, Files: files}
}

type source struct{ data dataset.Dataset }

func open(dir string, _ dataset.Options) (dataset.Source, error) {
	if !Is(dir) {
		return nil, nil
	}
	folder, err := Open(dir)
	if err != nil {
		return nil, err
	}
	return source{folder.Dataset()}, folder.checkEditsFit(folder.Made)
}

func (s source) String() string   { return "counterfactual tables, with their edits" }
func (s source) Splits() []string { return s.data.SplitNames() }

func (s source) Read(splits []string, _ *problem.List) dataset.Dataset {
	return s.data.Only(splits).Pruned()
}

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
	for _, family := range f.Families {
		for _, made := range family.Copies {
			c, _ := f.Stand(made)
			table := c.table(family.Category)
			table.Extra = append(tabpert.TableExtra(table, c.ofValues(Value.bits), categories),
				dataset.Datum{Text: tablefile.List(c.ofValues(Value.source), tablefile.StringList)}, dataset.Datum{Text: family.Original.ID})
			data.Tables[c.ID] = table
			for _, name := range family.Splits {
				split(name).Tables = append(split(name).Tables, c.ID)
			}
			for _, h := range c.Hypotheses {
				split(h.Split).Examples = append(split(h.Split).Examples, columns.Example(c.data(h)))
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
