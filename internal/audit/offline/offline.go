// Package offline writes the queue as a spreadsheet or XLIFF, and reads what a reviewer made of it.
package offline

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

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
	return errors.New("end the file's name in .xlsx, .csv, .tsv or .xlf")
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

const stampVersion = "x1"

// stamp goes out with a unit, so that the file alone tells what was changed, and from what.
func (u Unit) stamp() string {
	return strings.Join(append([]string{stampVersion, hash(u.Lang, u.ID, u.Source), hash(u.Translation), hash(u.Label)}, u.Replaces...), "/")
}

func (r *Review) check(stamp string) error {
	parts := strings.Split(strings.TrimSpace(stamp), "/")
	if len(parts) < 4 || parts[0] != stampVersion {
		return fmt.Errorf("the stamp %q is not one that this program exported: export the queue again", stamp)
	}
	if parts[1] != hash(r.Lang, r.ID, r.Source) {
		return fmt.Errorf("the language, id or source (%s, %s, %.60q) is not as it was exported: restore it, and correct a source in the page", r.Lang, r.ID, r.Source)
	}
	r.Translation, r.Edited, r.Replaces = strings.TrimSpace(r.Translation), parts[2] != hash(r.Translation), parts[4:]
	if r.shownLabel != nil && parts[3] != hash(*r.shownLabel) {
		if label := strings.TrimSpace(*r.shownLabel); label == "" || r.Exclude || r.Label != "" && !strings.EqualFold(r.Label, label) {
			return fmt.Errorf("the label was changed to %q, which is empty or at odds with the decision: restore it", label)
		}
		r.Label = strings.TrimSpace(*r.shownLabel)
	}
	if r.Edited && r.Translation == "" {
		return errors.New("the translation has been emptied: restore it, or write a new one")
	}
	return nil
}

func hash(texts ...string) string {
	sum := sha256.New()
	for _, text := range texts {
		fmt.Fprintf(sum, "%q", canonical(text))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:5])
}

// Alike tells whether two texts differ only as a trip through a file may make them.
func Alike(a, b string) bool { return canonical(a) == canonical(b) }

func canonical(text string) string {
	text = strings.ReplaceAll(storable(text), "\r\n", "\n")
	return norm.NFC.String(strings.TrimSpace(strings.ReplaceAll(text, "\r", "\n")))
}

// storable replaces what XML, and so xlsx, cannot hold.
func storable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text)
}
