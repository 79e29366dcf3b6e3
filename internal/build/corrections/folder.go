package corrections

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/sourcegraph/conc/iter"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/dataset"
)

// A Folder is a finished build with its corrections. It needs only the published files.
type Folder struct {
	Dir      string
	Manifest output.Manifest
	Log      *Log
	// Input is the dataset as the build read it, without corrections.
	Input dataset.Dataset
	// Columns, if not empty, are all that is read of a translation's segments.
	Columns []string
}

// Open reads what all of a folder's languages share.
func Open(dir string) (*Folder, error) {
	manifest, err := output.ReadManifest(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%s has no finished build: give the folder that `xinfotabs build --out` wrote", dir)
	}
	if err != nil {
		return nil, err
	}
	f, tag := &Folder{Dir: dir, Manifest: manifest}, manifest.Source.String()
	if f.Log, err = ReadLog(dir, tag); err != nil {
		return nil, err
	}
	var ids, sources []string
	var rowsErr error
	var reading sync.WaitGroup
	reading.Go(func() { ids, sources, rowsErr = output.ReadSources(dir, tag) })
	f.Input, err = manifest.ReadLanguage(dir, tag)
	if reading.Wait(); err != nil || rowsErr != nil {
		return nil, cmp.Or(err, rowsErr)
	}
	f.Input, err = f.inStep(tag, len(ids), func(at int) string { return ids[at] }, func(_ dataset.Segment, at int) string { return sources[at] })
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Published gives a language's segments as they were last written, in the order of InputOf's.
func (f *Folder) Published(tag string) ([]output.Segment, error) {
	rows, err := f.read(tag)
	if err == nil {
		_, err = f.alongside(tag, rows, func(dataset.Segment, *output.Segment) string { return "" })
	}
	return rows, err
}

func (f *Folder) read(tag string) ([]output.Segment, error) {
	if !slices.Contains(f.Manifest.Tags(), tag) {
		return nil, fmt.Errorf("%s has no %s: choose from %s", f.Dir, tag, strings.Join(f.Manifest.Tags(), ","))
	}
	return output.ReadSegments(f.Dir, tag, f.Columns...)
}

// alongside gives InputOf with the text that visit gives for each segment and its row.
func (f *Folder) alongside(tag string, rows []output.Segment, visit func(dataset.Segment, *output.Segment) string) (dataset.Dataset, error) {
	return f.inStep(tag, len(rows), func(at int) string { return rows[at].ID }, func(segment dataset.Segment, at int) string { return visit(segment, &rows[at]) })
}

// inStep is alongside for rows in any form. It refuses rows of other segments.
func (f *Folder) inStep(tag string, rows int, id func(at int) string, visit func(segment dataset.Segment, at int) string) (dataset.Dataset, error) {
	at, fits := -1, true
	data := f.InputOf(tag).WithTexts(func(segment dataset.Segment) string {
		at++
		if fits = fits && at < rows && id(at) == segment.ID; !fits {
			return ""
		}
		return visit(segment, at)
	})
	if !fits || at+1 != rows {
		return dataset.Dataset{}, fmt.Errorf("the files of %s in %s are not of one build: wait if one is running, or build again", tag, f.Dir)
	}
	return data, nil
}

// Translated gives all of InputOf, its excluded examples too, with the texts of a language.
func (f *Folder) Translated(language Language) (dataset.Dataset, error) {
	return f.alongside(language.Tag, language.Segments, func(_ dataset.Segment, row *output.Segment) string { return row.Translation })
}

// InputOf gives the splits of Input that the folder has in a language.
func (f *Folder) InputOf(tag string) dataset.Dataset { return f.Input.Only(f.Manifest.SplitsOf(tag)) }

// Language reads a language, the source's too, and applies the corrections as they are now.
func (f *Folder) Language(tag string) (Language, error) {
	if tag == f.Manifest.Source.String() {
		return f.Apply(tag, output.Copies(f.Input.Segments()))
	}
	rows, err := f.read(tag)
	if err != nil {
		return Language{}, err
	}
	return f.Apply(tag, rows)
}

// mostAtOnce bounds the memory that Each takes on a machine with many cores.
const mostAtOnce = 4

// Each reads several languages at once, and calls use for each, concurrently. Its error is that of the first tag to have one.
func (f *Folder) Each(ctx context.Context, tags []string, use func(Language) error) error {
	mapper := iter.Mapper[string, error]{MaxGoroutines: min(runtime.GOMAXPROCS(0), mostAtOnce)}
	return cmp.Or(mapper.Map(tags, func(tag *string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		language, err := f.Language(*tag)
		if err != nil {
			return err
		}
		return use(language)
	})...)
}
