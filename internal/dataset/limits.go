package dataset

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The limits on what is read. docs/reference/inputs.md states them.
const (
	// MostTableBytes is the size of a file that holds one table, or one article's tables.
	MostTableBytes = 64 << 20
	// MostPlaces is a table's rows times its columns, or an infobox's cells.
	MostPlaces = 1_000_000
	// mostRepeatedCells bounds a split's file, which has a table's cells once for each of its examples.
	mostRepeatedCells = 1_000_000_000
	// mostIDBytes leaves room in a file's name for a language and an extension.
	mostIDBytes = 200
)

// ErrTooLarge is the error for a table that is past MostPlaces.
var ErrTooLarge = errors.New("the table is over the limit of a million cells: split it")

// CheckSize refuses a table that is past MostPlaces.
func (t Table) CheckSize() error {
	places := len(t.Cells)
	if t.Relational {
		rows, columns := t.Size()
		covered := 0 // Spans that overlap cover more than the grid has.
		for _, cell := range t.Cells {
			if min(cell.Row, cell.Column, int(cell.MoreRows), int(cell.MoreColumns)) < 0 {
				return errors.New("a cell is outside the table")
			}
			covered = min(covered+min(int(cell.MoreRows)+1, MostPlaces+1)*min(int(cell.MoreColumns)+1, MostPlaces+1), MostPlaces+1)
		}
		places = max(covered, min(rows, MostPlaces+1)*min(columns, MostPlaces+1))
	}
	if places > MostPlaces {
		return ErrTooLarge
	}
	return nil
}

// CheckSize refuses a split that is past mostRepeatedCells.
func (s Split) CheckSize(tables map[string]Table) error {
	cells := 0
	for i := range s.Examples {
		cells += len(tables[s.Examples[i].TableID].Cells)
	}
	if cells > mostRepeatedCells {
		return fmt.Errorf("the split %s would have %d cells, as each example is written with its table, and the limit is a billion: cut each table down to what its examples are about", s.Name, cells)
	}
	return nil
}

// CheckFileID refuses a table's id that is to name a file, but would name another folder's or none.
func CheckFileID(id string) error {
	if id == "" || len(id) > mostIDBytes || strings.HasPrefix(id, ".") ||
		strings.ContainsFunc(id, func(r rune) bool { return r < ' ' || strings.ContainsRune(`/\`, r) }) {
		return fmt.Errorf(`table_id %.60q cannot be a file's name: give one such as T19, of at most %d bytes, without /, \ or a leading dot`, id, mostIDBytes)
	}
	return nil
}

// CheckFileIDs is CheckFileID for every table.
func (d Dataset) CheckFileIDs() error {
	for _, id := range slices.Sorted(maps.Keys(d.Tables)) {
		if err := CheckFileID(id); err != nil {
			return err
		}
	}
	return nil
}
