package build

import (
	"context"
	"slices"
	"strings"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/folder"
	"xinfotabs/internal/build/imported"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/quality"
	"xinfotabs/quality/check"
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
	// Each of these has an element for each segment of data.
	sources     []dataset.Segment
	texts       []brief.Text
	rows        []output.Segment
	faults      [][]check.Fault
	repaired    []bool
	confidences []*quality.Confidence
	// titles holds the index of each table's title, by the table's id.
	titles map[string]int
	// imported is nil unless the language came from elsewhere. reviewed has its segments' faults.
	imported imported.Translation
	reviewed [][]check.Fault
	// failed holds the units of untranslated segments, by index.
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
	translates := options.imports == nil
	needs := lineup.Needs{
		From: options.From, To: options.To, Translate: translates, Entities: translates,
		Scores: options.Scores, Optional: options.OptionalScores, Pins: earlier.Models,
	}
	if p.models, err = lineup.Choose(ctx, options.Models, needs, display); err != nil {
		return nil, err
	}
	readings := map[string][]brief.Text{}
	for _, language := range p.models.Languages {
		t := p.newTarget(language)
		// Most languages have the same splits, and so share their reading.
		splits := strings.Join(t.data.SplitNames(), ",")
		if readings[splits] == nil {
			readings[splits] = brief.Read(p.whole, t.sources, options.From)
		}
		t.texts, p.targets = readings[splits], append(p.targets, t)
		if err := p.readImported(t); err != nil {
			return nil, err
		}
	}
	return p, p.chooseTerms()
}

func (p *Plan) newTarget(language *lineup.Language) *target {
	t := &target{
		Language: language, tag: language.To.String(),
		signatures: map[string]string{}, failed: map[int]repair.Unit{}, settled: map[heading]string{}, titles: map[string]int{},
	}
	splits := p.options.Splits
	if translation, ok := p.options.imports[t.To]; ok {
		splits = translation.SplitNames()
	}
	t.data = p.data.Only(slices.Concat(splits, p.earlier.SplitsOf(t.tag)))
	if t.sources = t.data.Segments(); p.options.only != nil {
		t.sources = onlyThese(t.sources, p.options.only)
	}
	n := len(t.sources)
	t.rows, t.faults, t.repaired, t.confidences = output.Copies(t.sources), make([][]check.Fault, n), make([]bool, n), make([]*quality.Confidence, n)
	for i, source := range t.sources {
		if source.Kind == dataset.Title {
			t.titles[source.TableID] = i
		}
	}
	return t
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
