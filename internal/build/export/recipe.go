package export

import "slices"

// A recipe is setting.json: which models to train, on which files, and what each is to predict.
type recipe struct {
	Format  string   `json:"format"`
	Version int      `json:"format_version"`
	Setting string   `json:"setting"`
	Labels  []string `json:"labels"`
	Models  []model  `json:"models"`
}

type model struct {
	Name    string   `json:"name"`
	Stages  []lesson `json:"stages"`
	Predict []string `json:"predict"`
}

type lesson struct {
	Train []string `json:"train"`
	Dev   []string `json:"dev"`
}

// newModel is trained on each of the stages in turn, and predicts all but the training split.
func newModel(name string, judged []view, stages ...[]view) model {
	m := model{Name: name, Stages: []lesson{}, Predict: filesOf(judged, func(split string) bool { return split != trainSplit })}
	for _, views := range stages {
		if train := filesOf(views, func(split string) bool { return split == trainSplit }); len(train) > 0 {
			m.Stages = append(m.Stages, lesson{train, filesOf(views, isDev)})
		}
	}
	return m
}

func isDev(split string) bool {
	return slices.Contains([]string{"dev", "validation", "valid", "val"}, split)
}

func filesOf(views []view, wanted func(split string) bool) []string {
	files := []string{}
	for _, v := range views {
		for _, split := range v.data.Splits {
			if wanted(split.Name) {
				files = append(files, v.file(split))
			}
		}
	}
	return files
}
