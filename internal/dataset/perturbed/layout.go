package perturbed

import (
	"xinfotabs/internal/dataset"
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
