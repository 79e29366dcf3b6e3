package augment

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/layouts"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

// The columns that say where a variant came from. They are null for the dataset's own statements.
const (
	parentColumn = "parent"
	methodColumn = "method"
)

var heldOut = regexp.MustCompile(`dev|val|test`)

// isTraining takes train, training and train_auto, but not train_dev.
func isTraining(split string) bool {
	split = strings.ToLower(split)
	return strings.HasPrefix(split, training) && !heldOut.MatchString(split)
}

// read gives the datasets as one, with the columns for variants.
func read(ctx context.Context, options Options, display *progress.Display) (data dataset.Dataset, err error) {
	parts := make([]dataset.Dataset, len(options.Datasets))
	var splits []string
	options.Reading.From = langs.English.String()
	for i, path := range options.Datasets {
		if sameFile(path, options.Out) {
			return data, fmt.Errorf("--out %s is one of the datasets: give a new folder", path)
		}
		if parts[i], err = layouts.Fetch(ctx, path, options.Reading); err != nil {
			return data, err
		}
		for _, split := range parts[i].Splits {
			if split.Columns.Index(parentColumn) >= 0 && split.Columns.Index(methodColumn) >= 0 {
				return data, fmt.Errorf("%s has the columns %s and %s, so it has been augmented already: give the original dataset", path, parentColumn, methodColumn)
			}
		}
		own := parts[i].SplitNames()
		if splits = append(splits, own...); len(parts) > 1 && !slices.ContainsFunc(own, isTraining) {
			display.Printf("%s has no training split, so it adds nothing to train", path)
		}
	}
	if !slices.ContainsFunc(splits, isTraining) {
		return data, fmt.Errorf("there is no training split among %s, and no other gets variants: give a dataset with one called train", strings.Join(splits, ", "))
	}
	if data = parts[0]; len(parts) > 1 {
		if data, err = merge(options.Datasets, parts); err != nil {
			return data, err
		}
	}
	for i, split := range data.Splits {
		if isTraining(split.Name) && len(options.Methods) > 0 {
			data.Splits[i] = withColumn(withColumn(split, parentColumn, dataset.Datum{Null: true}), methodColumn, dataset.Datum{Null: true})
		}
	}
	return data, nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, secondErr := os.Stat(b)
	return err == nil && secondErr == nil && os.SameFile(first, second)
}

// withColumn gives a copy of a split with one more column. One of its own by that name gets input_ in front.
func withColumn(split dataset.Split, name string, datum dataset.Datum) dataset.Split {
	split.Columns, split.Examples = slices.Clone(split.Columns), slices.Clone(split.Examples)
	if at, free := split.Columns.Index(name), name; at >= 0 {
		for split.Columns.Index(free) >= 0 {
			free = "input_" + free
		}
		split.Columns[at].Name, split.Columns[at].Heading = free, nil
	}
	split.Columns = append(split.Columns, dataset.Column{Name: name})
	for i := range split.Examples {
		split.Examples[i].Extra = append(slices.Clip(split.Examples[i].Extra), datum)
	}
	return split
}
