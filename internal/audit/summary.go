package audit

import (
	"fmt"
	"io"

	"xinfotabs/internal/build/output"
)

// Exported tells what went into a file for review.
type Exported struct {
	Out      string `json:"out"`
	Segments int    `json:"segments"`
}

// Print writes a line for people.
func (e Exported) Print(w io.Writer) error {
	_, err := fmt.Fprintf(w, "segments written to %s: %d\n", e.Out, e.Segments)
	return err
}

// Imported tells what came of a reviewed file.
type Imported struct {
	Saved int `json:"saved"`
	// Known counts the decisions that were there already.
	Known int `json:"known"`
	// Notes name the segments that need another look.
	Notes []string `json:"notes,omitempty"`
}

// Print writes the counts and the notes for people.
func (i Imported) Print(w io.Writer) error {
	return output.PrintTables(w, []string{fmt.Sprintf("corrections saved: %d; there already: %d", i.Saved, i.Known)}, i.Notes)
}
