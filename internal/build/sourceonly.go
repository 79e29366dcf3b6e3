package build

import (
	"cmp"
	"context"

	"xinfotabs/internal/build/premises"
	"xinfotabs/internal/premise"
	"xinfotabs/internal/progress"
)

// Premises writes a folder that has only a dataset's own language, with its premises in a form.
// options has no To.
func Premises(ctx context.Context, options Options, wanted premises.Options, display *progress.Display) (*premises.Summary, error) {
	if err := premises.Check(*cmp.Or(wanted.Form, &premise.Form{Name: premise.Paragraph}), options.From); err != nil {
		return nil, err
	}
	if _, err := Run(ctx, options, display); err != nil {
		return nil, err
	}
	wanted.Dir = options.Out
	return premises.Run(ctx, wanted, display)
}
