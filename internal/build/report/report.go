package report

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/page"
	"xinfotabs/internal/premise"
	"xinfotabs/internal/progress"
)

// A Report gathers a build's languages, and keeps only a summary of each.
type Report struct {
	manifest  output.Manifest
	mutex     sync.Mutex
	summaries map[string]summary
}

// New starts a report on the build that the manifest describes.
func New(manifest output.Manifest) *Report {
	return &Report{manifest: manifest, summaries: map[string]summary{}}
}

// Add sums a language up. The source's has nothing to report. Several may be added at once.
func (r *Report) Add(language corrections.Language) {
	if language.Tag == r.manifest.Source.String() {
		return
	}
	s := summarize(language)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.summaries[language.Tag] = s
}

// Read sums up a folder as it stands, with the corrections that its Parquet does not have yet.
func Read(ctx context.Context, dir string, display *progress.Display) (*Report, error) {
	task := display.Start("reading "+dir, 0, "languages")
	defer task.Done()
	f, err := corrections.Open(dir)
	if err != nil {
		return nil, err
	}
	tags := f.Manifest.Tags()[1:]
	if len(tags) == 0 {
		return nil, fmt.Errorf("%s has no translation to report on: build one with --to", dir)
	}
	f.Manifest.Premise = premise.Form{} // A report reads no premise.
	r := New(f.Manifest)
	task.Grow(len(tags))
	err = f.Each(ctx, tags, func(language corrections.Language) error {
		r.Add(language)
		task.Add(1)
		return nil
	})
	return r, err
}

// Page lays the report out.
func (r *Report) Page() page.Page {
	source := r.manifest.Source
	lead := fmt.Sprintf("Translated from %s. Splits: %s.", source.Name(), strings.Join(r.manifest.SplitsOf(source.String()), ", "))
	return page.Page{Title: "Translation quality", Lead: []string{lead}, Sections: r.sections(mostSuspects)}
}

// sections leaves out those that have nothing to show.
func (r *Report) sections(suspects int) []page.Section {
	all := languages(slices.SortedFunc(maps.Values(r.summaries), func(a, b summary) int { return strings.Compare(a.Tag, b.Tag) }))
	source := r.manifest.Source.String()
	sections := []page.Section{
		all.overview(), all.paperTable(), all.distributions(), all.heatMap(source), all.flags(), all.review(), all.human(),
		all.suspects("Worst keys", "A wrong key is wrong wherever it occurs, and one correction mends them all.", source, suspects, func(s summary) []suspect { return s.WorstKeys }),
		all.suspects("Worst rows", "The riskiest titles, values and hypotheses.", source, suspects, func(s summary) []suspect { return s.WorstRows }),
		r.models(),
	}
	for i := range sections {
		sections[i].Tables = slices.DeleteFunc(sections[i].Tables, func(t page.Table) bool { return len(t.Rows) == 0 || len(t.Head) < 2 })
	}
	return slices.DeleteFunc(sections, func(s page.Section) bool { return len(s.Tables) == 0 })
}
