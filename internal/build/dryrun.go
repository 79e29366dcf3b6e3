package build

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
)

// An Estimate is the size of a build's work, as if the store were empty, and the models that it needs.
type Estimate struct {
	Languages []LanguageEstimate `json:"languages"`
	Models    []ModelEstimate    `json:"models"`
	// Download counts each model once. Memory is the largest model's, as they are loaded one at a time.
	Download int64    `json:"download_bytes"`
	Memory   int64    `json:"memory_bytes"`
	Notes    []string `json:"notes,omitempty"`
}

// A LanguageEstimate is the work on one language.
type LanguageEstimate struct {
	Tag         string   `json:"lang"`
	Splits      []string `json:"splits"`
	Segments    int      `json:"segments"`
	ToTranslate int      `json:"to_translate"`
	Characters  int      `json:"characters"`
}

// A ModelEstimate is the model or server for one job.
type ModelEstimate struct {
	Job string `json:"job"`
	lineup.Pin
	Download int64 `json:"download_bytes"`
	Memory   int64 `json:"memory_bytes"`
}

// Estimate goes through every segment, and runs no model.
func (p *Plan) Estimate(ctx context.Context, display *progress.Display) (*Estimate, error) {
	task := display.Start("counting the work", int64(p.lots), "parts")
	defer task.Done()
	e := &Estimate{Notes: p.models.Notes}
	loads := make([]workload, len(p.targets))
	for lot := range p.lots {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.begin(lot)
		iter.ForEachIdx(loads, func(i int, load *workload) { load.add(p.targets[i], p.options.From) })
		task.Add(1)
	}
	if p.models.Tagger != nil {
		e.addModel("entities", *p.models.Tagger)
	}
	for i, t := range p.targets {
		e.Languages = append(e.Languages, LanguageEstimate{t.tag, t.data.SplitNames(), loads[i].segments, len(loads[i].seen), loads[i].characters})
		for _, part := range t.parts() {
			e.addModel(part.label(), part.translator.Model)
		}
		if t.Back != nil {
			e.addModel(t.tag+" back", t.Back.Model)
		}
	}
	for _, scorer := range p.models.Scorers {
		e.addModel(scorer.Column, scorer.Model)
	}
	return e, nil
}

func (e *Estimate) addModel(job string, model lineup.Model) {
	if !slices.ContainsFunc(e.Models, func(m ModelEstimate) bool { return m.Model == model.Pin.Model }) {
		e.Download += model.Download
	}
	e.Models, e.Memory = append(e.Models, ModelEstimate{job, model.Pin, model.Download, model.Memory}), max(e.Memory, model.Memory)
}

// Print writes the estimate as tables for people.
func (e *Estimate) Print(w io.Writer) error {
	lines := []string{"language\tsplits\tsegments\tto translate\tcharacters"}
	for _, l := range e.Languages {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%d\t%d\t%d", l.Tag, strings.Join(l.Splits, ","), l.Segments, l.ToTranslate, l.Characters))
	}
	lines = append(lines, "", "job\tmodel\tdownload\tmemory")
	for _, m := range e.Models {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%s", m.Job, m.Pin, size(m.Download), size(m.Memory)))
	}
	lines = append(lines, fmt.Sprintf("total\tloaded one at a time\t%s\t%s", size(e.Download), size(e.Memory)))
	return output.PrintTables(w, lines, e.Notes)
}

func size(bytes int64) string {
	if bytes <= 0 {
		return "-"
	}
	return humanize.Bytes(uint64(bytes))
}
