package audit

import (
	"context"
	"fmt"
	"io"

	"xinfotabs/internal/audit/desk"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/progress"
)

// Exported tells what went into a file for review.
type Exported struct {
	Out      string `json:"out"`
	Segments int    `json:"segments"`
}

// Export is ExportFile as a command's task.
func Export(d *desk.Desk, filter, path string, display *progress.Display) (Exported, error) {
	defer display.Start("writing "+path, 0, "").Done()
	count, err := ExportFile(d, filter, path)
	return Exported{path, count}, err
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

// Import is ImportFile as a command's task.
func Import(ctx context.Context, d *desk.Desk, by, path string, display *progress.Display) (Imported, error) {
	defer display.Start("reading "+path, 0, "").Done()
	imported, err := ImportFile(ctx, d, by, path)
	return Imported{imported.Entries, imported.Known, imported.Notes}, err
}

// Print writes the counts and the notes for people.
func (i Imported) Print(w io.Writer) error {
	return output.PrintTables(w, []string{fmt.Sprintf("corrections saved: %d; there already: %d", i.Saved, i.Known)}, i.Notes)
}
