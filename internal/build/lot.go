package build

import (
	"cmp"
	"slices"
	"strings"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/dataset"
	"xinfotabs/quality"
	"xinfotabs/quality/check"
)

// A lot is some whole tables with their hypotheses. The stages take one lot at a time, in all
// languages, which bounds their memory. No result depends on which lot a table is in.
const (
	defaultLotRows = 100_000
	// fewestLotSegments keeps a model's batches full, however many languages there are.
	fewestLotSegments = 5000
)

// work is a target's share of one lot. Each slice has an element for each segment.
type work struct {
	lot         dataset.Dataset
	texts       []brief.Text
	rows        []output.Segment
	faults      [][]check.Fault
	repaired    []bool
	confidences []*quality.Confidence
	// reviewed has the faults of imported segments.
	reviewed [][]check.Fault

	// titles holds the index of each table's title, by the table's id.
	titles map[string]int
	// failed holds the units of untranslated segments, by index.
	failed  map[int]repair.Unit
	briefer *brief.Briefer
	// topics and keys are how the headings of frames read.
	topics map[string]string
	keys   map[tableKey]string
}

type tableKey struct {
	table *brief.Table
	key   string
}

// divide makes the lots.
func (p *Plan) divide() {
	if len(p.targets) == 0 {
		p.lots = 1
		return
	}
	most := cmp.Or(p.options.lotSegments, max(defaultLotRows/len(p.targets), fewestLotSegments))
	hypotheses := map[string]int{}
	for _, split := range p.data.Splits {
		for _, example := range split.Examples {
			hypotheses[example.TableID]++
		}
	}
	p.lotOf = map[string]int{}
	last, size := 0, 0
	for _, split := range p.data.Splits {
		for _, id := range split.TableIDs() {
			if _, placed := p.lotOf[id]; placed {
				continue
			}
			if size >= most && p.options.only == nil {
				last, size = last+1, 0
			}
			p.lotOf[id], size = last, size+1+len(p.data.Tables[id].Cells)+hypotheses[id]
		}
	}
	p.lots = last + 1
}

// begin gives each target its share of a lot.
func (p *Plan) begin(n int) {
	lot := p.source
	lot.Splits = slices.Clone(lot.Splits)
	for i, split := range p.source.Splits {
		lot.Splits[i].Tables = those(split.Tables, func(id *string) bool { return p.lotOf[*id] == n })
		lot.Splits[i].Examples = those(split.Examples, func(e *dataset.Example) bool { return p.lotOf[e.TableID] == n })
	}
	// Most languages have the same splits, and so share their reading.
	sources, texts := map[string][]dataset.Segment{}, map[string][]brief.Text{}
	for _, t := range p.targets {
		own, splits := lot.Only(t.data.SplitNames()), strings.Join(t.data.SplitNames(), ",")
		if _, read := sources[splits]; !read {
			if sources[splits] = own.Segments(); p.options.only != nil {
				sources[splits] = onlyThese(sources[splits], p.options.only)
			}
			texts[splits] = p.reader().Read(sources[splits])
		}
		t.work = newWork(own, sources[splits], texts[splits])
	}
}

func those[T any](items []T, keep func(*T) bool) (kept []T) {
	for i := range items {
		if keep(&items[i]) {
			kept = append(kept, items[i])
		}
	}
	return kept
}

func newWork(lot dataset.Dataset, sources []dataset.Segment, texts []brief.Text) work {
	n := len(sources)
	w := work{
		lot: lot, texts: texts, rows: output.Copies(sources),
		faults: make([][]check.Fault, n), repaired: make([]bool, n), confidences: make([]*quality.Confidence, n),
		titles: map[string]int{}, failed: map[int]repair.Unit{}, topics: map[string]string{}, keys: map[tableKey]string{},
	}
	for i, source := range sources {
		if source.Kind == dataset.Title {
			w.titles[source.TableID] = i
		}
	}
	return w
}
