package build

import (
	"maps"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// manifest describes the folder as this run leaves it.
func (r *run) manifest() output.Manifest {
	manifest := output.NewManifest(r.options.From)
	manifest.Input, manifest.Splits, manifest.Models, manifest.Premise = r.options.Input, r.splits, r.models.Pins(), r.earlier.Premise
	for _, t := range r.failed {
		if pins, built := r.earlier.Models.Languages[t.tag]; built {
			manifest.Models.Languages[t.tag] = pins
		} else {
			delete(manifest.Models.Languages, t.tag)
		}
	}
	maps.Copy(manifest.Languages, r.earlier.Languages)
	for _, t := range r.targets {
		manifest.Languages[t.tag] = output.Language{Splits: t.data.SplitNames(), Names: t.terms.Names, Imported: t.imported != nil, Signatures: t.signatures}
	}
	return manifest
}

func describeSplits(data dataset.Dataset) map[string]output.Split {
	splits := map[string]output.Split{}
	for _, split := range data.Splits {
		splits[split.Name] = output.Split{
			SHA256: data.Hash(split), Examples: len(split.Examples), Tables: len(split.TableIDs()), Columns: split.Columns.Names(),
		}
	}
	return splits
}
