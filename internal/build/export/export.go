// Package export writes a built dataset in other formats. It needs only the published files.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/build"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/xinfotabs"
	"xinfotabs/langs"
)

// Options say what to export.
type Options struct {
	Dir, Format, Out string
	// To is empty for every language. The source's is always written.
	To []langs.Language
	// MaxRisk, if not nil, leaves out the examples that are above it in any of the languages.
	MaxRisk *float64
}

// Run writes nothing until all has been read. What a filter kept is reported to w.
func Run(ctx context.Context, options Options, w io.Writer) error {
	dir, format, out := options.Dir, options.Format, options.Out
	if format != "xinfotabs" {
		return fmt.Errorf("unknown format %q: use xinfotabs", format)
	}
	if out == "" {
		return errors.New("--out is empty: give a folder")
	}
	manifest, err := output.ReadManifest(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has no finished build: give the folder that `xinfotabs build --out` wrote", dir)
	}
	if err != nil {
		return err
	}
	tags, err := chosen(manifest, options.To)
	if err != nil {
		return fmt.Errorf("%s %w", dir, err)
	}
	for _, tag := range xinfotabs.Exported(out) {
		if !slices.Contains(tags, tag) {
			return fmt.Errorf("%s has an earlier export of %s, which would be left out of step: add it to --to, or give --out a new folder", out, tag)
		}
	}
	languages := map[string]dataset.Dataset{}
	for _, tag := range tags {
		if err := xinfotabs.CheckFolder(filepath.Join(out, tag)); err != nil {
			return err
		}
		if languages[tag], err = manifest.ReadLanguage(dir, tag); err != nil {
			return err
		}
	}
	if options.MaxRisk != nil {
		safe, err := safeExamples(dir, languages[tags[0]], tags[1:], *options.MaxRisk)
		if err == nil {
			err = printLabels(w, languages[tags[0]], safe)
		}
		if err != nil {
			return err
		}
		if len(safe) == 0 {
			return fmt.Errorf("%w: no example is within --max-risk %g in all of %v, so nothing was written", build.ErrRisk, *options.MaxRisk, tags[1:])
		}
		for tag, data := range languages {
			languages[tag] = subset(data, safe)
		}
	}
	for tag, data := range languages {
		if err := xinfotabs.Write(ctx, filepath.Join(out, tag), tag, data); err != nil {
			return err
		}
	}
	return nil
}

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
