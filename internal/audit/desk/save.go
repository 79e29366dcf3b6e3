package desk

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/journal"
)

// Saved tells of an act that is on disk.
type Saved struct {
	// Act is what Undo takes.
	Act     string `json:"act"`
	Entries int    `json:"entries"`
}

func (r row) changed() error {
	who := "a build or a rule"
	if decisions := r.decisions(); len(decisions) > 0 {
		who = decisions[len(decisions)-1].By
	}
	return fmt.Errorf("%s has changed this segment since you saw it, so %w: look at it again", who, journal.ErrChanged)
}

func (b *build) save(ctx context.Context, by string, entries []*corrections.Entry) (Saved, error) {
	return b.write(ctx, by, entries, b.Log.Append)
}

func (b *build) write(ctx context.Context, by string, entries []*corrections.Entry, how func(context.Context, string, []*corrections.Entry) error) (Saved, error) {
	if strings.TrimSpace(by) == "" {
		return Saved{}, journal.Refuse("give your name, which each correction records")
	}
	err := how(ctx, by, entries)
	if _, ok := errors.AsType[*corrections.ConflictError](err); ok {
		err = fmt.Errorf("%w, so %w", err, journal.ErrChanged)
	}
	if err != nil || len(entries) == 0 {
		return Saved{}, err
	}
	return Saved{entries[0].ID, len(entries)}, nil
}
