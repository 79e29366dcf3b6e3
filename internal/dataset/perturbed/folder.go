package perturbed

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/journal"
)

// The files of a folder.
const (
	MadeFile  = "perturb.json"
	EditsFile = "edits.jsonl"
	version   = 1
)

// Made is what perturb made, before any edit.
type Made struct {
	Version int `json:"v"`
	// Settings record how, and are not read back.
	Settings any `json:"settings"`
	// Labels are those that the original dataset has, and LabelType is their column's.
	Labels    []string     `json:"labels"`
	LabelType dataset.Type `json:"label_type,omitempty"`
	// KeyCategories has the keys in each category.
	KeyCategories map[string][]string `json:"key_categories,omitempty"`
	// Families must stay last, for write.
	Families []Family `json:"families"`
}

// write encodes a family at a time, as json holds all that it is given.
func (m Made) write(w io.Writer) error {
	families := m.Families
	m.Families = []Family{}
	empty, err := json.Marshal(m)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // It keeps its first error for Flush.
	_, _ = out.Write(bytes.TrimSuffix(empty, []byte("]}")))
	for i := range families {
		family, err := json.Marshal(&families[i])
		if err != nil {
			return err
		}
		if i > 0 {
			_ = out.WriteByte(',')
		}
		_, _ = out.Write(family)
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}

// A Folder is perturb's output. It is not safe for concurrent use.
type Folder struct {
	Made
	history
	file *journal.File[Edit]
	read fs.FileInfo
}

// Is tells whether perturb has written to a folder.
func Is(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, MadeFile))
	return err == nil
}

// Open reads a folder. One that perturb has not written to has no Families.
func Open(dir string) (*Folder, error) {
	f := &Folder{}
	f.file = &journal.File[Edit]{Dir: dir, Name: EditsFile, Version: version, Validate: (*Edit).validate, Add: f.add, Clear: f.clear}
	return f, f.Refresh()
}

// Refresh takes in other people's edits, and a new run of perturb.
func (f *Folder) Refresh() error {
	if err := f.file.Refresh(); err != nil {
		return err
	}
	path := filepath.Join(f.file.Dir, MadeFile)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) && f.read == nil {
		return nil
	} else if err != nil || journal.Unchanged(f.read, info) {
		return err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var made Made
	if err := json.Unmarshal(content, &made); made.Version > version {
		return fmt.Errorf("%s has format %d, and this xinfotabs reads %d: upgrade it", path, made.Version, version)
	} else if err != nil || made.Version != version {
		return fmt.Errorf("%s is damaged: delete it and run perturb as before; the edits in %s stay", path, EditsFile)
	}
	f.Made, f.read = made, info
	return nil
}

// Generation changes whenever Refresh finds something new.
func (f *Folder) Generation() string {
	return fmt.Sprint(len(f.edits), len(f.undone), f.read.ModTime().UnixNano())
}

// Torn numbers the lines of the edits that a crash cut short.
func (f *Folder) Torn() []int { return f.file.Torn }

// Replace stores a new run. A family that anyone has edited stays as it was, as the edits were made
// against it. It counts those.
func (f *Folder) Replace(ctx context.Context, made Made) (spared int, err error) {
	err = f.file.Append(ctx, func() ([]*Edit, error) {
		if err := f.Refresh(); err != nil {
			return nil, err
		}
		for _, family := range f.Families {
			if !slices.ContainsFunc(family.Copies, func(c Copy) bool { return len(f.heads(c.ID)) > 0 }) {
				continue
			}
			spared++
			made.Labels = slices.Compact(slices.Sorted(slices.Values(slices.Concat(made.Labels, f.Labels))))
			if at := slices.IndexFunc(made.Families, func(other Family) bool { return other.Original.ID == family.Original.ID }); at >= 0 {
				made.Families[at] = family
			} else {
				made.Families = append(made.Families, family)
			}
		}
		made.Version = version
		if err := f.checkEditsFit(made); err != nil {
			return nil, err
		}
		path := filepath.Join(f.file.Dir, MadeFile)
		if err := atomicfile.Write(path, made.write); err != nil {
			return nil, err
		}
		// The lock is held, so the file is still what was written, and need not be read back.
		f.Made = made
		f.read, err = os.Stat(path)
		return nil, err
	})
	return spared, err
}

// checkEditsFit keeps an edit from being passed over in silence.
func (f *Folder) checkEditsFit(made Made) error {
	known := map[string]bool{}
	for _, family := range made.Families {
		for _, c := range family.Copies {
			known[c.ID] = true
		}
	}
	for _, edit := range f.edits {
		for _, c := range edit.Copies {
			if !known[c.ID] && !f.undone[edit.ID] {
				return fmt.Errorf("%s has an edit by %s of %s, which is not among the copies: run perturb on the dataset and splits that have it", f.file.Path(), edit.By, c.ID)
			}
		}
	}
	return nil
}
