package export

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/misuse"
)

// A format says which files to write, by their paths in the target.
type format struct {
	// language is called for several at once, and may change what it is given.
	language func(corrections.Language) (dataset.Files, error)
	// rest, if any, is called last, for the files that are about them all.
	rest func() (dataset.Files, error)
}

// inputFormat stands for the layout that the dataset was read in.
const inputFormat = "input"

// oneFileFormats may be written as one file, if --out has their extension.
var oneFileFormats = []string{"jsonl", "csv", "xlsx", "tmx"}

func formats() map[string]func(*job) format {
	all := map[string]func(*job) format{"jsonl": (*job).sheets, "csv": (*job).sheets, "xlsx": (*job).sheets, "tmx": (*job).memories, "hub": (*job).hub}
	for _, layout := range layouts.All() {
		if layout.Files != nil {
			all[layout.Name] = func(*job) format { return inLayout(layout) }
		}
	}
	return all
}

// Formats names what Options.Format may be.
func Formats() []string { return append(slices.Sorted(maps.Keys(formats())), inputFormat) }

func (j *job) choose() (target, format, error) {
	switch {
	case j.Setting != "" && j.Format != "" && j.Format != "jsonl":
		return target{}, format{}, misuse.Errorf("--setting writes JSON Lines: leave out --format")
	case j.Format != "hub" && j.Licence+j.Citation != "":
		return target{}, format{}, misuse.Errorf("--licence and --citation are for the card of --format hub: leave them out")
	case strings.Trim(j.Licence, "abcdefghijklmnopqrstuvwxyz0123456789.-") != "":
		return target{}, format{}, misuse.Errorf("--licence %q is not an identifier of the hub's: give one such as apache-2.0, cc-by-4.0 or other", j.Licence)
	case j.Setting != "" && !slices.Contains(Settings(), j.Setting):
		return target{}, format{}, misuse.Errorf("unknown setting %q: choose from %s", j.Setting, strings.Join(Settings(), ", "))
	case j.Setting != "":
		return target{dir: j.Out, name: "setting"}, j.setting(), nil
	case j.Format == inputFormat:
		j.Format = j.folder.Input.Layout
		if formats()[j.Format] == nil {
			return target{}, format{}, fmt.Errorf("the layout %q is only read: choose another --format from %s", j.Format, strings.Join(Formats(), ", "))
		}
	}
	lay := formats()[j.Format]
	if lay == nil {
		return target{}, format{}, misuse.Errorf("unknown format %q: choose from %s", j.Format, strings.Join(Formats(), ", "))
	}
	if name := j.oneFile(); name != "" {
		return target{dir: filepath.Dir(j.Out), name: name, oneFile: true}, lay(j), nil
	}
	return target{dir: j.Out, name: j.Format}, lay(j), nil
}

// oneFile gives the name of the one file that is to hold every language, or "".
func (j *job) oneFile() string {
	if slices.Contains(oneFileFormats, j.Format) && strings.EqualFold(filepath.Ext(j.Out), "."+j.Format) {
		return filepath.Base(j.Out)
	}
	return ""
}

// inLayout gives each language a folder that can stand in for the dataset as it was published.
func inLayout(layout dataset.Layout) format {
	return format{language: func(language corrections.Language) (dataset.Files, error) {
		files, err := layout.Files(language.Tag, language.Data)
		if err != nil {
			return nil, fmt.Errorf("cannot write %s as %s: %w", language.Tag, layout.Name, err)
		}
		inFolder := make(dataset.Files, len(files))
		for name, write := range files {
			inFolder[language.Tag+"/"+name] = write
		}
		return inFolder, nil
	}}
}
