package audit

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"runtime/debug"
	"strings"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/audit/desk"
	"xinfotabs/internal/audit/offline"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
)

// gcPercent keeps the heap from doubling, as nearly all of it is the build, which stays.
const gcPercent = 40

// Export writes the queue that a filter chooses. The filter is the page's address, or its query.
// A file that is there may hold someone's review, and is refused.
func Export(d *desk.Desk, filter, path string, display *progress.Display) (Exported, error) {
	defer display.Start("writing "+path, 0, "").Done()
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	if _, err := os.Stat(path); err == nil {
		return Exported{}, fmt.Errorf("%s exists, and may hold a review: delete it, or give another name", path)
	}
	if before, after, isAddress := strings.Cut(filter, "?"); isAddress && !strings.Contains(before, "=") {
		filter = after
	}
	query, err := url.ParseQuery(filter)
	if err != nil {
		return Exported{}, misuse.Errorf("the filter %q is not like lang=de&min=0.5: %w", filter, err)
	}
	parsed, err := desk.ParseFilter(query)
	if err != nil {
		return Exported{}, misuse.Mark(err)
	}
	units, err := d.Export(parsed)
	if err != nil {
		return Exported{}, err
	}
	return Exported{path, len(units)}, atomicfile.Write(path, func(w io.Writer) error { return offline.Write(w, path, units) })
}

// Import saves the decisions in a reviewed file, as those of by.
func Import(ctx context.Context, d *desk.Desk, by, path string, display *progress.Display) (Imported, error) {
	defer display.Start("reading "+path, 0, "").Done()
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	content, err := os.ReadFile(path)
	if err != nil {
		return Imported{}, err
	}
	reviews, err := offline.Read(path, content)
	if err != nil {
		return Imported{}, fmt.Errorf("%w\nnothing was saved", err)
	}
	imported, err := d.Import(ctx, by, reviews)
	return Imported{imported.Entries, imported.Known, imported.Notes}, err
}
