package build

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"xinfotabs/internal/build/brief"
	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/dataset/own"
	"xinfotabs/internal/fetch"
	"xinfotabs/internal/progress"
)

func (p *Plan) read(ctx context.Context, display *progress.Display) error {
	local, err := fetch.Open(ctx, p.options.Dataset)
	if err != nil {
		return err
	}
	defer local.Close()
	p.options.Input = p.options.Input.Or(p.earlier.Input)
	return local.Explain(p.readLocal(local.Path, display))
}

func (p *Plan) readLocal(path string, display *progress.Display) error {
	input := p.options.Input
	input.From = p.options.From.String()
	source, err := layouts.Open(path, input)
	if err != nil {
		return err
	}
	if err := p.options.checkImports(source.Splits()); err != nil {
		return err
	}
	if len(p.options.Splits) == 0 {
		p.options.Splits = source.Splits()
	}
	built := slices.Sorted(maps.Keys(p.earlier.Splits))
	for _, name := range built {
		if !slices.Contains(source.Splits(), name) {
			return fmt.Errorf("%s was built from a different dataset, as %s has no split %q: give another --out", p.options.Out, path, name)
		}
	}
	if p.data, err = source.Read(slices.Concat(p.options.Splits, built)); err != nil {
		return err
	}
	if p.options.Input.NamesColumns() && p.data.Layout != own.Name {
		return fmt.Errorf("%s is %s, whose columns are fixed: leave out --column, --translate-columns and --keep-columns", path, source)
	}
	for _, split := range p.data.Splits {
		if err := output.CheckSplitName(split.Name); err != nil {
			return err
		}
	}
	display.Printf("found %s: %s", source, describe(p.data.Only(p.options.Splits)))
	for _, remark := range p.data.Remarks {
		display.Printf("%s", remark)
	}
	return p.correct(withOtherSplits(p.data, source))
}

// withOtherSplits adds the rest of a dataset, which helps to read the splits that are built.
// A fault in a split matters only once it is asked for, and until then the split is left out.
func withOtherSplits(data dataset.Dataset, source *layouts.Found) dataset.Dataset {
	others := slices.DeleteFunc(slices.Clone(source.Splits()), func(name string) bool { return slices.Contains(data.SplitNames(), name) })
	data.Splits, data.Tables = slices.Clone(data.Splits), maps.Clone(data.Tables)
	add := func(names ...string) bool {
		part, err := source.Read(names)
		fits := err == nil && len(part.TableColumns) == len(data.TableColumns)
		if fits {
			maps.Copy(data.Tables, part.Tables)
			data.Splits = append(data.Splits, part.Splits...)
		}
		return fits
	}
	if len(others) > 0 && !add(others...) && len(others) > 1 {
		for _, name := range others {
			add(name)
		}
	}
	order := source.Splits()
	slices.SortFunc(data.Splits, func(a, b dataset.Split) int { return slices.Index(order, a.Name) - slices.Index(order, b.Name) })
	return data
}

// correct takes in what people have made of the source.
func (p *Plan) correct(whole dataset.Dataset) (err error) {
	from, corrected := p.options.From, whole
	if p.log, err = corrections.ReadLog(p.options.Out, from.String()); err != nil {
		return err
	}
	if len(p.log.Entries) > 0 {
		corrected = p.log.Source(whole)
	}
	p.source, p.corrections = corrected.Only(p.data.SplitNames()), valuesDigest(p.log.Entries)
	p.reader = sync.OnceValue(func() *brief.Reader { return brief.NewReader(corrected, from) })
	p.digest = sync.OnceValue(func() digest { return datasetDigest(whole) })
	return nil
}

func describe(data dataset.Dataset) string {
	var splits []string
	for _, split := range data.Splits {
		splits = append(splits, fmt.Sprintf("%s (tables: %d, hypotheses: %d)", split.Name, len(split.TableIDs()), len(split.Examples)))
	}
	return strings.Join(splits, ", ")
}
