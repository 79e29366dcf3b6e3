package fewshot

import (
	"cmp"
	"context"
	"io"

	"xinfotabs/internal/atomicfile"
	"xinfotabs/internal/progress"
)

// WriteFile is Run into a file, which is new or holds an earlier run's tasks.
func WriteFile(ctx context.Context, options Options, path string, display *progress.Display) (summary Summary, err error) {
	if err := checkOut(path); err != nil {
		return Summary{}, err
	}
	written := atomicfile.Write(path, func(w io.Writer) error {
		summary, err = Run(ctx, options, w, display)
		return err
	})
	// The run's own error comes first, as it is mostly about the input.
	return summary, cmp.Or(err, written)
}
