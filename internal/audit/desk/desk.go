// Package desk holds a build in memory for people to review: it finds segments, shows them with
// their tables, and turns decisions into corrections. It knows nothing of HTTP.
package desk

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/journal"
)

// A Desk is safe for concurrent use. Each call first takes in what builds and other people have
// written to the folder.
type Desk struct {
	dir string

	mutex sync.Mutex
	build *build
}

// A build is the folder as one manifest describes it.
type build struct {
	*corrections.Folder
	manifest fs.FileInfo
	// tags has the source's language first.
	tags []string
	*places
	// languages reads each once, and needs no lock for that.
	languages map[string]func() (*language, error)
	loaded    sync.Map
}

// Open reads a build. Its languages are read when they are first asked for.
func Open(dir string) (*Desk, error) {
	d := &Desk{dir: dir}
	_, err := d.current()
	return d, err
}

// Dir is the build's folder.
func (d *Desk) Dir() string { return d.dir }

// Warm reads every language, one at a time so as to leave room for requests. A fault is left for
// the request that meets it.
func (d *Desk) Warm() {
	if b, err := d.current(); err == nil {
		for _, tag := range b.tags {
			_, _ = b.languages[tag]()
		}
	}
}

func (d *Desk) current() (*build, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	// A build replaces the manifest last. If there is none, Open says what to do.
	manifest, _ := os.Stat(filepath.Join(d.dir, output.ManifestFile))
	if d.build != nil && journal.Unchanged(d.build.manifest, manifest) {
		return d.build, nil
	}
	folder, err := corrections.Open(d.dir)
	if err != nil {
		return nil, err
	}
	if manifest == nil {
		return nil, fmt.Errorf("a build is writing %s: try again", d.dir)
	}
	b := &build{Folder: folder, manifest: manifest, tags: folder.Manifest.Tags(), places: newPlaces(folder.Input), languages: map[string]func() (*language, error){}}
	for _, tag := range b.tags {
		b.languages[tag] = sync.OnceValues(func() (*language, error) { return b.load(tag) })
	}
	if d.build != nil {
		go d.Warm()
	}
	d.build = b
	return b, nil
}

// everyLanguage stands for all but the source's.
const everyLanguage = "all"

// with calls use under the lock, with the languages up to date. An empty tag names none.
func with[T any](d *Desk, tag string, use func(*build, []*language) (T, error)) (result T, err error) {
	b, err := d.current()
	if err != nil {
		return result, err
	}
	tags := []string{b.tags[0], tag}
	switch {
	case tag == "":
		tags = tags[:1]
	case tag == everyLanguage:
		tags = b.tags
	case !slices.Contains(b.tags, tag):
		return result, journal.Refuse("%s has no language %q: choose from %v", d.dir, tag, b.tags)
	}
	languages, faults := make([]*language, len(tags)), make([]error, len(tags))
	var readers sync.WaitGroup
	for i, tag := range tags {
		readers.Go(func() { languages[i], faults[i] = b.languages[tag]() })
	}
	readers.Wait()
	if err := cmp.Or(faults...); err != nil {
		return result, err
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if err := b.Log.Refresh(); err != nil {
		return result, err
	}
	for _, l := range languages {
		l.catchUp()
	}
	return use(b, languages[1:])
}

// withRow is with for one segment.
func withRow[T any](d *Desk, tag, id string, use func(row) (T, error)) (T, error) {
	return withLanguage(d, tag, func(l *language) (result T, err error) {
		r, err := l.named(id)
		if err != nil {
			return result, err
		}
		return use(r)
	})
}

func withLanguage[T any](d *Desk, tag string, use func(*language) (T, error)) (result T, err error) {
	if tag == "" || tag == everyLanguage {
		return result, journal.Refuse("name one language")
	}
	return with(d, tag, func(_ *build, languages []*language) (T, error) { return use(languages[0]) })
}
