package export

import (
	"encoding/json"
	"io"
	"slices"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/premise"
)

// A view is a folder of pairs, which are judged as one language's.
type view struct {
	folder, tag string
	data        dataset.Dataset
}

func (v view) file(split dataset.Split) string { return v.folder + "/" + split.Name + ".jsonl" }

func (v view) write(w io.Writer, split dataset.Split) error {
	type pair struct {
		ID         string  `json:"id"`
		Lang       string  `json:"lang"`
		Split      string  `json:"split"`
		Premise    string  `json:"premise"`
		Hypothesis string  `json:"hypothesis"`
		Label      *string `json:"label"`
	}
	encoder, premiseOf := json.NewEncoder(w), premisesOf(v.data, split)
	encoder.SetEscapeHTML(false)
	for _, e := range split.Examples {
		row := pair{e.ID, v.tag, split.Name, premiseOf(e), e.Hypothesis, nil}
		if !e.Unlabelled && e.Label != "" {
			row.Label = &e.Label
		}
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return nil
}

// takeFromSource gives the views the premises that the setting makes from the source's tables.
func (j *job) takeFromSource(source view, others []view) (err error) {
	for i := 0; i < len(others) && err == nil; i++ {
		switch v := &others[i]; j.Setting {
		case sourcePremise:
			v.folder, v.data = source.tag+"+"+v.tag, withPremisesOf(source.data, v.data)
		case translateTest:
			v.folder += "-back"
			v.data, err = premise.FillBack(j.Dir, v.tag, j.folder.Manifest.Premise, source.data, v.data)
		}
	}
	return err
}

// premisesOf is Dataset.Premise for a split's examples in turn, which writes a table's once for a run of them.
func premisesOf(data dataset.Dataset, split dataset.Split) func(dataset.Example) string {
	var id, latest string
	return func(e dataset.Example) string {
		if e.Premise == "" && e.TableID != id {
			id, latest = e.TableID, data.Tables[e.TableID].Premise()
		}
		if e.Premise == "" && latest != "" {
			return latest
		}
		return data.Premise(split, e)
	}
}

func withPremisesOf(source, data dataset.Dataset) dataset.Dataset {
	premises := map[string]string{}
	for _, split := range source.Splits {
		premiseOf := premisesOf(source, split)
		for _, e := range split.Examples {
			premises[e.ID] = premiseOf(e)
		}
	}
	data.Splits = slices.Clone(data.Splits)
	for s := range data.Splits {
		examples := slices.Clone(data.Splits[s].Examples)
		for i := range examples {
			examples[i].Premise = premises[examples[i].ID]
		}
		data.Splits[s].Examples = examples
	}
	return data
}
