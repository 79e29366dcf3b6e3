// Package tabpert reads and writes the counterfactual tables and hypotheses of TabPert (Jain et al., 2021).
package tabpert

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/infotabs"
	"xinfotabs/internal/dataset/tablefile"
	"xinfotabs/internal/problem"
)

// The columns that this layout adds.
const (
	// ProvenanceColumn has, for each row of a table, the seven bits of each of its values.
	ProvenanceColumn = "provenance"
	// KeyCategoriesColumn has, for each row of a table, the categories that its key is in.
	KeyCategoriesColumn = "key_categories"
	// RelevantColumn has the number, from 0, of each row that KeysColumn names, or null if the table has none such.
	RelevantColumn = "relevant_rows"
)

// KeysColumn is the input's own list of the rows that a hypothesis rests on, as Python prints it.
const KeysColumn = "table_rows"

// Name is the layout's.
const Name = "tabpert"

// CategoriesFile groups keys whose values may stand in for one another. A dataset's note of this name has its JSON.
const CategoriesFile = "key_categories.json"

const (
	splitSuffix = "_hypotheses"
	tableShape  = `a table is one JSON object, such as {"title": ["Ebro"], "Mouth": [{"Amposta": "0000000"}]}`
)

// Layout is a folder with counterfactual_hypotheses.tsv and tables/.
func Layout() dataset.Layout {
	return dataset.Layout{Name: Name, Needs: "counterfactual_hypotheses.tsv, and tables/ whose values have provenance bits", Open: open, Files: files}
}

type source struct {
	infotabs.Folder
	dir string
}

func open(dir string, _ dataset.Options) (dataset.Source, error) {
	tables, splits := filepath.Join(dir, "tables"), tablefile.Names(dir, ".tsv")
	if splits == nil {
		return nil, nil
	}
	s := source{dir: dir, Folder: infotabs.Folder{
		Description: "TabPert's counterfactual tables", SplitFiles: map[string]string{}, TableFiles: map[string]string{}, ReadTable: readTable,
		TableFile: func(id string) string { return filepath.Join(tables, id+".json") },
	}}
	names := tablefile.Names(tables, ".json")
	if !slices.ContainsFunc(names[:min(len(names), 5)], func(name string) bool { return hasBits().MatchString(tablefile.Head(filepath.Join(tables, name))) }) {
		return nil, nil
	}
	var problems problem.List
	for _, name := range names {
		problems.Note(infotabs.Add(s.TableFiles, tablefile.Stem(name), filepath.Join(tables, name)))
	}
	for _, name := range splits {
		problems.Note(infotabs.Add(s.SplitFiles, strings.TrimSuffix(tablefile.Stem(name), splitSuffix), filepath.Join(dir, name)))
	}
	s.Keeper = s.Splits()[0]
	return s, problems.Err()
}

func (s source) Read(splits []string, problems *problem.List) dataset.Dataset {
	data := s.Folder.Read(splits, problems)
	data.TableColumns = TableColumns()
	categories, text := ReadCategories(filepath.Join(s.dir, CategoriesFile), problems)
	if text != "" {
		data.Notes = map[string]string{CategoriesFile: text}
	}
	for id, table := range data.Tables {
		if table.Extra != nil {
			table.Extra = TableExtra(table, Provenance(table), categories)
			data.Tables[id] = table
		}
	}
	for i, split := range data.Splits {
		for e, example := range split.Examples {
			split.Examples[e].Unlabelled = example.Label == ""
		}
		AddRelevantRows(&data.Splits[i], data.Tables)
	}
	return data
}

// ReadCategories gives the categories of each key, and the file's JSON.
func ReadCategories(path string, problems *problem.List) (map[string][]string, string) {
	const shape = `it is one JSON object, such as {"Date": ["Born", "Died"]}`
	lists, err := infotabs.ReadRows(path, shape, func(_ string, list gjson.Result) ([]string, bool) { return tablefile.Strings(list) })
	if errors.Is(err, fs.ErrNotExist) || problems.Note(err) {
		return nil, ""
	}
	categories, members := map[string][]string{}, []string{}
	for _, list := range lists {
		members = append(members, tablefile.Member(list.Key, tablefile.StringList(list.Values)))
		for _, key := range list.Values {
			if !slices.Contains(categories[key], list.Key) {
				categories[key] = append(categories[key], list.Key)
			}
		}
	}
	return categories, tablefile.Object(members...)
}
