package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// translatedBack gives a language's test splits in the source's language.
func (j *job) translatedBack(language corrections.Language) (dataset.Dataset, error) {
	segments := make(map[string]*output.Segment, len(language.Segments))
	for i := range language.Segments {
		segments[language.Segments[i].ID] = &language.Segments[i]
	}
	var missing, blank, stale []string
	tests := language.Data.Only(slices.DeleteFunc(language.Data.SplitNames(), func(name string) bool { return name == trainSplit }))
	data := tests.WithTexts(func(own dataset.Segment) string {
		s := segments[own.ID]
		back := cmp.Or(s.BackTranslation, s.Uncorrected().BackTranslation)
		switch {
		case s.BackTranslation == nil && strings.TrimSpace(s.Translation) == strings.TrimSpace(s.Source):
			return s.Translation
		case back == nil:
			missing = append(missing, s.ID)
			return ""
		case strings.TrimSpace(*back) == "" && strings.TrimSpace(s.Translation) != "":
			// The source would hide the failure from the experiment, and nothing would lose the row.
			blank = append(blank, s.ID)
			return s.Translation
		case s.BackTranslation == nil:
			stale = append(stale, s.ID)
		}
		return *back
	})
	if len(missing) > 0 {
		return data, fmt.Errorf("%s needs back-translations, which %s lacks for %d segments such as %s: build again with --to %[2]s --scores paraphrase",
			translateTest, language.Tag, len(missing), missing[0])
	}
	if len(blank) > 0 {
		j.say("%s: segments that keep their translation, as its back-translation is blank: %d, such as %s; --back-model names another model to build with", language.Tag, len(blank), blank[0])
	}
	if len(stale) > 0 {
		j.say("%s: corrected segments that keep the back-translation of the machine's text: %d, such as %s", language.Tag, len(stale), stale[0])
	}
	return data, nil
}
