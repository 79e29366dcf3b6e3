// Package perturb makes counterfactual copies of infoboxes by swapping values between them, after
// TabPert (Jain et al., 2021), and keeps their dates possible.
package perturb

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/dataset/perturbed"
	"xinfotabs/internal/dataset/tabpert"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

// MostCopies is one for each letter.
const MostCopies = 26

// Each row is checked against every other, so an infobox has a limit.
const (
	mostRows, mostBytes = 200, 50_000
	leftOut             = "relational, or over 200 rows or 50 kB"
)

// Options say what to copy, and how. Those that shape the copies are stored with them.
type Options struct {
	Dataset string          `json:"-"`
	Out     string          `json:"-"`
	Read    dataset.Options `json:"-"`
	From    langs.Language  `json:"from"`
	// Splits is empty for all.
	Splits []string `json:"splits,omitempty"`
	Seed   uint64   `json:"seed"`
	Copies int      `json:"copies"`
	// Probability is each value's of being swapped.
	Probability float64 `json:"probability"`
	// Sources has the ways in which a value's source may differ from its place.
	Sources perturbed.Bits `json:"sources"`
	// KeyCategories gives the categories of each key. It is nil for the built-in ones.
	KeyCategories map[string][]string `json:"key_categories,omitempty"`
	// TabPert, if not empty, is a dataset whose copies are taken instead of making any.
	TabPert string `json:"-"`
	// plain swaps without the date rules, to measure them against.
	plain bool
}

// Run writes the output folder, and leaves in it what people have edited.
func Run(ctx context.Context, options Options, display *progress.Display) (*Summary, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(50)) // The copies are held twice at the end, and by default the heap may double that.
	if err := checkOut(options.Out); err != nil {
		return nil, err
	}
	for _, input := range []string{options.Dataset, options.TabPert} {
		if input != "" && holds(options.Out, input) {
			return nil, fmt.Errorf("--out %s would replace the input, %s: give a new folder", options.Out, input)
		}
	}
	folder, err := perturbed.Open(options.Out)
	if err != nil {
		return nil, err
	}
	summary := newSummary()
	summary.Out = options.Out
	made, err := options.make(ctx, summary, display)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	if summary.Spared, err = folder.Replace(ctx, made); err != nil {
		return nil, err
	}
	summary.survey(folder)
	return summary, WriteTabPert(ctx, options.Out, folder)
}

func (o Options) make(ctx context.Context, summary *Summary, display *progress.Display) (perturbed.Made, error) {
	// Every split is read, so that a table's copies are the same whichever splits are asked for.
	data, err := layouts.Fetch(ctx, o.Dataset, o.Read)
	if err != nil {
		return perturbed.Made{}, err
	}
	for _, name := range o.Splits {
		if !slices.Contains(data.SplitNames(), name) {
			return perturbed.Made{}, fmt.Errorf("%s has no split %q: choose from %s", o.Dataset, name, strings.Join(data.SplitNames(), ", "))
		}
	}
	made := perturbed.Made{Settings: o, Families: perturbed.FromDataset(data)}
	made.Families = slices.DeleteFunc(made.Families, func(family perturbed.Family) bool {
		table := data.Tables[family.Original.ID]
		return len(family.Original.Rows) > mostRows || len(table.Premise()) > mostBytes
	})
	if summary.LeftOut = len(data.Tables) - len(made.Families); len(made.Families) == 0 {
		return made, fmt.Errorf("%s has only tables that are %s: give a dataset of infoboxes", o.Dataset, leftOut)
	}
	for _, split := range data.Splits {
		if at := split.Columns.Index(dataset.LabelColumn); at >= 0 {
			made.LabelType = split.Columns[at].Type
		}
	}
	for _, family := range made.Families {
		if err := dataset.CheckFileID(copyID(family.Original.ID, 0)); err != nil {
			return made, fmt.Errorf("%s: %w", o.Dataset, err)
		}
		for _, h := range family.Original.Hypotheses {
			if h.Label != "" && !slices.Contains(made.Labels, h.Label) {
				made.Labels = append(made.Labels, h.Label)
			}
		}
	}
	slices.Sort(made.Labels)
	if o.TabPert == "" {
		copies := makeCopies(ctx, made.Families, o, summary, display)
		made.Families, made.KeyCategories = copies.Families, copies.KeyCategories
	} else if copies, err := layouts.Fetch(ctx, o.TabPert, dataset.Options{Layout: tabpert.Name}); err != nil {
		return made, err
	} else {
		made.Families, summary.Dropped["its original is not in the dataset"] = adopt(made.Families, perturbed.FromDataset(copies))
		_ = json.Unmarshal([]byte(copies.Notes[tabpert.CategoriesFile]), &made.KeyCategories) // The reader has checked it, if there is one.
	}
	if made.Families = slices.DeleteFunc(made.Families, func(f perturbed.Family) bool { return f.Copies == nil }); len(made.Families) == 0 {
		return made, fmt.Errorf("no copy could be made (%s): allow more --sources, or give a dataset with more tables", reasons(summary.Dropped))
	}
	return made, nil
}
