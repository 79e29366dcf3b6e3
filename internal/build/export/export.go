// Package export writes a built dataset in other formats. It needs only the published files.
package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
)

// Options say what to export.
type Options struct {
	Dir, Out string
	// One of Format and Setting is given.
	Format, Setting string
	// To is empty for every language. The source's is always written.
	To []langs.Language
	// MaxRisk, if not nil, leaves out the examples that are above it in any of the languages.
	MaxRisk *float64
	// Licence and Citation are the source dataset's, for the hub's card.
	Licence, Citation string
}

// A job is a folder's languages as they are to be written, with the source's first.
type job struct {
	Options
	folder    *corrections.Folder
	languages []corrections.Language
	display   *progress.Display
}

// Run writes nothing until all has been read. If MaxRisk leaves no example, it gives a Summary with a build.ErrRisk.
func Run(ctx context.Context, options Options, display *progress.Display) (*Summary, error) {
	folder, err := corrections.Open(options.Dir)
	if err != nil {
		return nil, err
	}
	j := &job{Options: options, folder: folder, display: display}
	target, lay, err := j.choose()
	if err != nil {
		return nil, err
	}
	if target.Languages, err = chosen(folder.Manifest, options.To); err != nil {
		return nil, fmt.Errorf("%s %w", options.Dir, err)
	}
	if err := j.read(ctx, target.Languages); err != nil {
		return nil, err
	}
	summary := &Summary{Out: options.Out, Languages: target.Languages}
	if options.MaxRisk != nil {
		all := j.languages[0].Data
		if err := j.keepSafe(io.Discard); err != nil {
			summary.Labels = countLabels(all, dataset.Dataset{})
			return summary, err
		}
		summary.Labels = countLabels(all, j.languages[0].Data)
	}
	task := display.Start("writing "+options.Out, 0, "")
	defer task.Done()
	files, err := lay(j)
	if err != nil {
		return nil, err
	}
	if err := target.write(ctx, files); err != nil {
		return nil, err
	}
	summary.Files = len(files)
	return summary, nil
}

func (j *job) read(ctx context.Context, tags []string) error {
	task := j.display.Start("reading "+j.Dir, int64(len(tags)), "languages")
	defer task.Done()
	for _, tag := range tags {
		language, err := j.folder.Language(tag)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if warning := language.Warning(); warning != "" {
			j.say("%s", warning)
		}
		// A table goes with the last of its examples.
		language.Data.Tables = subset(language.Data, ids(language.Data)).Tables
		j.languages = append(j.languages, language)
		task.Add(1)
	}
	return nil
}

func (j *job) say(format string, args ...any) { j.display.Printf(format, args...) }

// chosen gives the source's tag first.
func chosen(manifest output.Manifest, to []langs.Language) ([]string, error) {
	tags := manifest.Tags()
	if len(to) == 0 {
		return tags, nil
	}
	for _, language := range to {
		if !slices.Contains(tags, language.String()) {
			return nil, fmt.Errorf("has no %s: choose from %s", language, strings.Join(tags[1:], ","))
		}
	}
	return slices.DeleteFunc(tags, func(tag string) bool {
		return tag != manifest.Source.String() && !slices.Contains(to, langs.MustParse(tag))
	}), nil
}
