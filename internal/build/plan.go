package build

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/infotabs"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
)

// A Plan is a build whose input has been read and checked, and whose models are chosen.
type Plan struct {
	options Options
	// earlier describes the folder as it was found.
	earlier output.Manifest
	// data has the splits that were asked for and those that the folder has.
	data dataset.Dataset
	// whole has every split that can be read.
	whole   dataset.Dataset
	models  *lineup.Lineup
	targets []*target
}

// A target is the work on one language.
type target struct {
	*lineup.Language
	tag  string
	data dataset.Dataset
	// sources, texts, rows and faults have an element for each segment of data.
	sources []dataset.Segment
	texts   []brief.Text
	rows    []output.Segment
	// faults says why a segment is untranslated.
	faults []string
	// failed holds the units of those segments, by index.
	failed  map[int]repair.Unit
	terms   brief.Options
	briefer *brief.Briefer
	settled map[heading]string
	// signatures is for the manifest.
	signatures map[string]string
}

// DryRun checks and plans a build. It downloads no weights, calls no translator and writes no output.
func DryRun(ctx context.Context, options Options, display *progress.Display) (*Plan, error) {
	manifest, err := folder.Inspect(options.Out, options.From)
	if err != nil {
		return nil, err
	}
	return newPlan(ctx, options, manifest, display)
}

func newPlan(ctx context.Context, options Options, earlier output.Manifest, display *progress.Display) (*Plan, error) {
	p := &Plan{options: options, earlier: earlier}
	if err := p.read(); err != nil {
		return nil, err
	}
	edited, err := folder.Edited(options.Out, earlier, p.data, options.To)
	if err != nil {
		return nil, err
	}
	if len(edited) > 0 {
		display.Printf("the dataset's %s has changed since %s was built; only the changes need translating", strings.Join(edited, ", "), options.Out)
	}
	needs := lineup.Needs{From: options.From, To: options.To, Translate: true, Entities: true, Scores: options.Scores, Pins: earlier.Models}
	if p.models, err = lineup.Choose(ctx, options.Models, needs, display); err != nil {
		return nil, err
	}
	readings := map[string][]brief.Text{}
	for _, language := range p.models.Languages {
		t := &target{Language: language, tag: language.To.String(), signatures: map[string]string{}, failed: map[int]repair.Unit{}, settled: map[heading]string{}}
		t.data = p.data.Only(slices.Concat(p.options.Splits, earlier.SplitsOf(t.tag)))
		t.sources = t.data.Segments()
		// Most languages have the same splits, and so share their reading.
		splits := strings.Join(t.data.SplitNames(), ",")
		if readings[splits] == nil {
			readings[splits] = brief.Read(p.whole, t.sources, options.From)
		}
		t.texts = readings[splits]
		t.rows, t.faults = output.Copies(t.sources), make([]string, len(t.sources))
		p.targets = append(p.targets, t)
	}
	return p, p.chooseTerms()
}

func (p *Plan) read() error {
	source, err := infotabs.Open(p.options.Dataset)
	if err != nil {
		return err
	}
	if len(p.options.Splits) == 0 {
		p.options.Splits = source.Splits()
	}
	built := slices.Sorted(maps.Keys(p.earlier.Splits))
	for _, name := range built {
		if !slices.Contains(source.Splits(), name) {
			return fmt.Errorf("%s was built from a different dataset, as %s has no split %q: give another --out", p.options.Out, p.options.Dataset, name)
		}
	}
	if p.data, err = source.Read(slices.Concat(p.options.Splits, built)); err != nil {
		return err
	}
	for _, split := range p.data.Splits {
		if err := output.CheckSplitName(split.Name); err != nil {
			return err
		}
	}
	p.whole = dataset.Dataset{Tables: maps.Clone(p.data.Tables)}
	for _, name := range source.Splits() {
		own := p.data.Only([]string{name})
		if len(own.Splits) == 0 {
			own, _ = source.Read([]string{name}) // A fault in a split matters only once it is asked for.
			maps.Copy(p.whole.Tables, own.Tables)
		}
		p.whole.Splits = append(p.whole.Splits, own.Splits...)
	}
	return nil
}

// A part is the segments of a target that one translator does, by index.
type part struct {
	*target
	translator *lineup.Translator
	name       string
	segments   []int
}

func (t *target) parts() []part {
	tables, hypotheses := part{t, t.Tables, "tables", nil}, part{t, t.Hypotheses, "hypotheses", nil}
	for i, source := range t.sources {
		if source.Kind == dataset.Hypothesis && t.Hypotheses != t.Tables {
			hypotheses.segments = append(hypotheses.segments, i)
		} else {
			tables.segments = append(tables.segments, i)
		}
	}
	if t.Hypotheses == t.Tables {
		tables.name = ""
		return []part{tables}
	}
	return []part{tables, hypotheses}
}

// label is "de", or "de tables" where the hypotheses have another translator.
func (p part) label() string { return strings.TrimSpace(p.tag + " " + p.name) }

// stage names the part's share of a stage, in the manifest's signatures.
func (p part) stage(name string) string { return strings.TrimSpace(name + " " + p.name) }
