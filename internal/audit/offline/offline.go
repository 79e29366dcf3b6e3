// Package offline writes the queue as a spreadsheet or XLIFF, and reads what a reviewer made of it.
package offline

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"xinfotabs/internal/misuse"
	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
)

// A Unit is a segment that goes out for review.
type Unit struct {
	From, Lang, ID, Kind, Context string
	Source, Translation, Label    string
	BackTranslation               string
	Risk                          float64
	Reasons                       []string
	// Replaces names the decisions that the reviewer's will stand in for.
	Replaces []string
}

// A Review is a unit on which something was decided or said.
type Review struct {
	// Where names it in a message.
	Where               string
	Lang, ID            string
	Source, Translation string
	Replaces            []string

	Edited, Accept, Exclude bool
	Label, Comment          string
	// shownLabel is a sheet's label cell, where a reviewer may well write a new one.
	shownLabel *string
}

// Write writes the format that name's extension stands for.
func Write(w io.Writer, name string, units []Unit) error {
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".xlf", ".xliff":
		return writeXLIFF(w, units)
	case ".xlsx", ".csv", ".tsv":
		return records.Encode(w, extension, sheetOf(units))
	}
	return misuse.Errorf("%s is of no known format: end the file's name in .xlsx, .csv, .tsv or .xlf", name)
}

// Read gives the units of a file that have been changed. Its error lists every fault.
func Read(name string, content []byte) ([]Review, error) {
	read := readSheet
	if extension := strings.ToLower(filepath.Ext(name)); extension == ".xlf" || extension == ".xliff" {
		read = readXLIFF
	}
	var reviews []Review
	var problems problem.List
	earlier := map[[2]string]Review{}
	problems.Note(read(name, content, func(r Review, stamp string, err error) {
		if err = cmp.Or(err, r.check(stamp)); err != nil {
			problems.Addf("%s: %w", r.Where, err)
			return
		}
		if !r.Edited && !r.Accept && !r.Exclude && r.Label == "" && r.Comment == "" {
			return
		}
		key := [2]string{r.Lang, r.ID}
		if first, twice := earlier[key]; !twice {
			earlier[key], reviews = r, append(reviews, r)
		} else if first.decision() != r.decision() {
			problems.Addf("%s: %s is decided otherwise at %s: keep one of them", r.Where, r.ID, first.Where)
		}
	}))
	return reviews, problems.Err()
}

func (r Review) decision() string {
	return fmt.Sprintf("%q %v %v %q %q", r.Translation, r.Accept, r.Exclude, r.Label, r.Comment)
}
