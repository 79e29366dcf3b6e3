package export

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/misuse"
)

// A format says which files to write, by their paths in the target.
type format func(*job) (dataset.Files, error)

// inputFormat stands for the layout that the dataset was read in.
const inputFormat = "input"

// oneFileFormats may be written as one file, if --out has their extension.
var oneFileFormats = []string{"jsonl", "csv", "xlsx", "tmx"}

func formats() map[string]format {
	all := map[string]format{"jsonl": (*job).sheets, "csv": (*job).sheets, "xlsx": (*job).sheets, "tmx": (*job).memories, "hub": (*job).hub}
	for _, layout := range layouts.All() {
		if layout.Files != nil {
			all[layout.Name] = func(j *job) (dataset.Files, error) { return j.inLayout(layout) }
		}
	}
	return all
}

// Formats names what Options.Format may be.
func Formats() []string { return append(slices.Sorted(maps.Keys(formats())), inputFormat) }

func (j *job) choose() (target, format, error) {
	switch {
	case j.Setting != "" && j.Format != "" && j.Format != "jsonl":
		return target{}, nil, misuse.Errorf("--setting writes JSON Lines: leave out --format")
	case j.Format != "hub" && j.Licence+j.Citation != "":
		return target{}, nil, misuse.Errorf("--licence and --citation are for the card of --format hub: leave them out")
	case j.Setting != "" && !slices.Contains(Settings(), j.Setting):
		return target{}, nil, misuse.Errorf("unknown setting %q: choose from %s", j.Setting, strings.Join(Settings(), ", "))
	case j.Setting != "":
		return target{dir: j.Out, name: "setting"}, (*job).setting, nil
	case j.Format == inputFormat:
		j.Format = j.folder.Input.Layout
		if formats()[j.Format] == nil {
			return target{}, nil, fmt.Errorf("the layout %q is only read: choose another --format from %s", j.Format, strings.Join(Formats(), ", "))
		}
	}
	lay := formats()[j.Format]
	if lay == nil {
		return target{}, nil, misuse.Errorf("unknown format %q: choose from %s", j.Format, strings.Join(Formats(), ", "))
	}
	if name := j.oneFile(); name != "" {
		return target{dir: filepath.Dir(j.Out), name: name, oneFile: true}, lay, nil
	}
	return target{dir: j.Out, name: j.Format}, lay, nil
}

// oneFile gives the name of the one file that is to hold every language, or "".
func (j *job) oneFile() string {
	if slices.Contains(oneFileFormats, j.Format) && strings.EqualFold(filepath.Ext(j.Out), "."+j.Format) {
		return filepath.Base(j.Out)
	}
	return ""
}

// inLayout gives each language a folder that can stand in for the dataset as it was published.
func (j *job) inLayout(layout dataset.Layout) (dataset.Files, error) {
	all := dataset.Files{}
	for _, language := range j.languages {
		files, err := layout.Files(language.Tag, language.Data)
		if err != nil {
			return nil, fmt.Errorf("cannot write %s as %s: %w", language.Tag, layout.Name, err)
		}
		for name, write := range files {
			all[language.Tag+"/"+name] = write
		}
	}
	return all, nil
}
