// Package export writes a built dataset in other formats. It needs only the published files.
package export

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"xinfotabs/internal/build"
	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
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

// A job is an export under way.
type job struct {
	Options
	folder  *corrections.Folder
	display *progress.Display
	// tags names the languages to write, the source's first.
	tags []string
	// safe has the ids that are within MaxRisk, if that is given.
	safe map[string]bool
}

// Run changes no file until all are made. If MaxRisk leaves no example, it gives a Summary with a build.ErrRisk.
func Run(ctx context.Context, options Options, display *progress.Display) (*Summary, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(50)) // A large build's segments are most of the heap, and by default it may double.
	folder, err := corrections.Open(options.Dir)
	if err != nil {
		return nil, err
	}
	j := &job{Options: options, folder: folder, display: display}
	if j.tags, err = chosen(folder.Manifest, options.To); err != nil {
		return nil, fmt.Errorf("%s %w", options.Dir, err)
	}
	target, format, err := j.choose()
	if err != nil {
		return nil, err
	}
	summary := &Summary{Out: options.Out, Languages: j.tags}
	if options.MaxRisk != nil {
		if summary.Labels, err = j.findSafe(ctx); errors.Is(err, build.ErrRisk) {
			return summary, err
		} else if err != nil {
			return nil, err
		}
	}
	task := display.Start("writing "+options.Out, 0, "files")
	defer task.Done()
	target.Languages = j.tags
	if summary.Files, err = target.write(ctx, task, func(s *stage) error { return j.fill(ctx, s, format) }); err != nil {
		return nil, err
	}
	return summary, nil
}

// fill lets each language go once its files are made, so that memory does not grow with their number.
func (j *job) fill(ctx context.Context, s *stage, f format) error {
	err := j.folder.Each(ctx, j.tags, func(language corrections.Language) error {
		if warning := language.Warning(); warning != "" {
			j.say("%s", warning)
		}
		if j.safe != nil {
			language.Data = subset(language.Data, j.safe)
		}
		language.Data = language.Data.Pruned() // A table goes with the last of its examples.
		files, err := f.language(language)
		if err != nil {
			return err
		}
		return s.add(ctx, files)
	})
	if err != nil || f.rest == nil {
		return err
	}
	files, err := f.rest()
	if err != nil {
		return err
	}
	return s.add(ctx, files)
}

// index gives the place of a language among the tags.
func (j *job) index(language corrections.Language) int { return slices.Index(j.tags, language.Tag) }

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
