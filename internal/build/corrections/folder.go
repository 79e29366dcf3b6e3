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
	var rows []output.Segment
	var rowsErr error
	var reading sync.WaitGroup
	reading.Go(func() { rows, rowsErr = output.ReadSegments(dir, tag) })
	f.Input, err = manifest.ReadLanguage(dir, tag)
	if reading.Wait(); err != nil || rowsErr != nil {
		return nil, cmp.Or(err, rowsErr)
	}
	if err := f.checkRows(tag, rows); err != nil {
		return nil, err
	}
	next := -1
	f.Input = f.Input.WithTexts(func(dataset.Segment) string {
		next++
		return rows[next].Source
	})
	return f, nil
}

// Published gives a language's segments as they were last written, in the order of InputOf's.
func (f *Folder) Published(tag string) ([]output.Segment, error) {
	if !slices.Contains(f.Manifest.Tags(), tag) {
		return nil, fmt.Errorf("%s has no %s: choose from %s", f.Dir, tag, strings.Join(f.Manifest.Tags(), ","))
	}
	rows, err := output.ReadSegments(f.Dir, tag)
	if err != nil {
		return nil, err
	}
	return rows, f.checkRows(tag, rows)
}

func (f *Folder) checkRows(tag string, rows []output.Segment) error {
	if !slices.EqualFunc(rows, f.InputOf(tag).Segments(), func(row output.Segment, s dataset.Segment) bool { return row.ID == s.ID }) {
		return fmt.Errorf("the files of %s in %s are not of one build: wait if one is running, or build again", tag, f.Dir)
	}
	return nil
}

// InputOf gives the splits of Input that the folder has in a language.
func (f *Folder) InputOf(tag string) dataset.Dataset { return f.Input.Only(f.Manifest.SplitsOf(tag)) }

// Language reads a language, the source's too, and applies the corrections as they are now.
func (f *Folder) Language(tag string) (Language, error) {
	rows, err := f.Published(tag)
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
