package export

import (
	"encoding/json"
	"io"
	"slices"

	"xinfotabs/internal/dataset"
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
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, e := range split.Examples {
		row := pair{e.ID, v.tag, split.Name, v.data.Premise(split, e), e.Hypothesis, nil}
		if !e.Unlabelled && e.Label != "" {
			row.Label = &e.Label
		}
		if err := encoder.Encode(row); err != nil {
			return err
		}
	}
	return nil
}

// views gives the source's first.
func (j *job) views() ([]view, error) {
	source := j.languages[0]
	views := []view{{source.Tag, source.Tag, source.Data}}
	for _, language := range j.languages[1:] {
		v := view{language.Tag, language.Tag, language.Data}
		switch j.Setting {
		case sourcePremise:
			v.folder, v.data = source.Tag+"+"+v.tag, withPremisesOf(source.Data, v.data)
		case translateTest:
			var err error
			if v.data, err = j.translatedBack(language); err != nil {
				return nil, err
			}
			v.folder += "-back"
		}
		views = append(views, v)
	}
	return views, nil
}

func withPremisesOf(source, data dataset.Dataset) dataset.Dataset {
	premises := map[string]string{}
	for _, split := range source.Splits {
		for _, e := range split.Examples {
			premises[e.ID] = source.Premise(split, e)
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
