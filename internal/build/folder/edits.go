package folder

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/langs"
)

// Edited names the splits that have changed since dir was built. data has all of the manifest's
// splits, now describes them, and to is the languages about to be built. It refuses a split that is
// mostly another one, and an edit that would leave a language out of step with the others.
func Edited(dir string, manifest output.Manifest, data dataset.Dataset, now map[string]output.Split, to []langs.Language) ([]string, error) {
	var edited []string
	for _, split := range data.Splits {
		if was, built := manifest.Splits[split.Name]; built && was.SHA256 != now[split.Name].SHA256 {
			edited = append(edited, split.Name)
		}
	}
	if len(edited) == 0 {
		return nil, nil
	}

	earlier, err := manifest.ReadLanguage(dir, manifest.Source.String())
	if err != nil {
		return nil, fmt.Errorf("the dataset is not the one that %s was built from, so restore it or give another --out: %w", dir, err)
	}
	for _, name := range edited {
		if kept, total := textsKept(earlier.Only([]string{name}), data.Only([]string{name})); 2*kept < total {
			return nil, fmt.Errorf("%s was built from a different dataset: only %d of the %d texts of its %s split are in this one; give another --out", dir, kept, total, name)
		}
	}
	for _, tag := range manifest.Tags()[1:] {
		stale := slices.ContainsFunc(manifest.SplitsOf(tag), func(name string) bool { return slices.Contains(edited, name) })
		if stale && !slices.Contains(to, langs.MustParse(tag)) {
			return nil, fmt.Errorf("the dataset's %s has changed since %s was built, so %s must be brought up to date too: run build with --to %s",
				strings.Join(edited, ", "), dir, tag, strings.Join(manifest.Tags()[1:], ","))
		}
	}
	return edited, nil
}

// textsKept leaves keys out, as unrelated datasets share them.
func textsKept(earlier, now dataset.Dataset) (kept, total int) {
	present := map[string]bool{}
	for _, segment := range now.Segments() {
		present[segment.Text] = true
	}
	for _, segment := range earlier.Segments() {
		if segment.Kind != dataset.Key {
			total++
			if present[segment.Text] {
				kept++
			}
		}
	}
	return kept, total
}
