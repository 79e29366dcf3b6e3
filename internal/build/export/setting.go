package export

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/dataset"
)

// The settings of Minhas et al. (2022), who had English as the source.
const (
	translateTest = "translate-test"
	perLanguage   = "per-language"
	sourceThenOne = "source-then-one"
	sourceThenAll = "source-then-all"
	sourcePremise = "source-premise"
)

// Settings names what Options.Setting may be.
func Settings() []string {
	return []string{translateTest, perLanguage, sourceThenOne, sourceThenAll, sourcePremise}
}

const trainSplit = "train"

func (j *job) setting() format {
	views := make([]view, len(j.tags))
	return format{
		language: func(language corrections.Language) (_ dataset.Files, err error) {
			v := &views[j.index(language)]
			if *v = (view{language.Tag, language.Tag, language.Data}); j.Setting == translateTest && j.index(language) > 0 {
				v.data, err = j.translatedBack(language)
			}
			return nil, err
		},
		rest: func() (dataset.Files, error) { return j.settingFiles(views) },
	}
}

func (j *job) settingFiles(views []view) (dataset.Files, error) {
	if err := j.takeFromSource(views[0], views[1:]); err != nil {
		return nil, err
	}
	source, others := views[:1], views[1:]
	plan := recipe{Format: "xinfotabs-setting", Version: 1, Setting: j.Setting}
	switch j.Setting {
	case translateTest:
		plan.Models = []model{newModel(source[0].tag, views, source)}
	case perLanguage:
		for _, own := range views {
			plan.Models = append(plan.Models, newModel(own.tag, []view{own}, []view{own}))
		}
	case sourceThenOne:
		plan.Models = []model{newModel(source[0].tag, source, source)}
		for _, own := range others {
			plan.Models = append(plan.Models, newModel(own.tag, []view{own}, source, []view{own}))
		}
	case sourceThenAll, sourcePremise:
		plan.Models = []model{newModel("all", views, source, others)}
	}
	if _, has := j.folder.Manifest.Splits[trainSplit]; !has {
		j.say("%s has no split called train, so these files are only for testing a model that is trained already", j.Dir)
	}
	files, labels := dataset.Files{}, map[string]bool{}
	for _, v := range views {
		if err := j.checkTraining(v); err != nil {
			return nil, err
		}
		for _, split := range v.data.Splits {
			files[v.file(split)] = func(w io.Writer) error { return v.write(w, split) }
			for _, example := range split.Examples {
				if !example.Unlabelled && example.Label != "" {
					labels[example.Label] = true
				}
			}
		}
	}
	plan.Labels = slices.Sorted(maps.Keys(labels))
	files["setting.json"] = jsonFile(plan)
	return files, nil
}

func (j *job) checkTraining(v view) error {
	if _, has := j.folder.Manifest.Splits[trainSplit]; !has || j.Setting == translateTest && v.tag != j.tags[0] {
		return nil
	}
	at := slices.Index(v.data.SplitNames(), trainSplit)
	if at < 0 || len(v.data.Splits[at].Examples) == 0 {
		return fmt.Errorf("%s trains on %s, which has no examples in a split called train: build again with --split train", j.Setting, v.tag)
	}
	for _, example := range v.data.Splits[at].Examples {
		if example.Unlabelled || example.Label == "" {
			return fmt.Errorf("%s has no label, so it cannot be trained on: label it in the dataset, and build again", example.ID)
		}
	}
	return nil
}
