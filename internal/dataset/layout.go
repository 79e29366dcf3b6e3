package dataset

import (
	"fmt"
	"io"

	"xinfotabs/internal/problem"
)

// A Layout is one way to keep a dataset in files.
type Layout struct {
	// Name is what export's --format calls it.
	Name string
	// Needs says in a few words what files it is known by.
	Needs string
	// Open gives nil, and no error, for a file or folder that is not in this layout. It reads little.
	Open func(path string, options Options) (Source, error)
	// Files lays out one language of a dataset, or says why the layout cannot hold it. It is nil
	// for a layout that is only read.
	Files func(language string, data Dataset) (Files, error)
}

// A Source is a dataset whose files have been found but not read.
type Source interface {
	// String says what was found: "InfoTabS with JSON tables".
	String() string
	// Splits names the splits, in the order of CompareSplits.
	Splits() []string
	// Read reads some of Splits, each named once and in that order, and their tables. It goes on past a problem.
	Read(splits []string, problems *problem.List) Dataset
}

// Files hold what writes each file, by its path in a folder, with slashes. They may be written concurrently.
type Files map[string]func(io.Writer) error

// CheckLayout refuses to write a dataset in a layout that needs what only its own reader gives.
func (d Dataset) CheckLayout(name string) error {
	if d.Layout != name {
		return fmt.Errorf("only a dataset that was read as %s can be written so, and this was read as %s: choose another format", name, d.Layout)
	}
	return nil
}

// RemarkOnUnnamed says how many of the tables that were found no split has.
func (d *Dataset) RemarkOnUnnamed(found int) {
	if unnamed := found - len(d.Tables); unnamed > 0 {
		d.Remarks = append(d.Remarks, fmt.Sprintf("left out, as no example names them: %d of the %d tables", unnamed, found))
	}
}
