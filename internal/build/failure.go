package build

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/build/store"
)

// ErrPartial tells a build that wrote some of its languages from one that wrote none.
var ErrPartial = errors.New("not every language was built")

// fail stops one language, unless the cause would stop them all. It is safe for concurrent use.
func (r *run) fail(ctx context.Context, t *target, cause error) error {
	if _, fatal := errors.AsType[store.Error](cause); cause == nil || fatal || ctx.Err() != nil {
		return cause
	}
	r.failing.Lock()
	defer r.failing.Unlock()
	if t.Err == nil {
		t.Err = fmt.Errorf("%s: %w", t.tag, cause)
		if len(r.spared) > 0 || slices.ContainsFunc(r.targets, func(other *target) bool { return other.Err == nil }) {
			r.display.Printf("%v; the other languages go on", t.Err)
		}
	}
	return nil
}

// dropFailed leaves the languages that have failed out of the rest of the run.
// It gives their errors once no language is left.
func (r *run) dropFailed() error {
	r.targets = slices.DeleteFunc(r.targets, func(t *target) bool {
		if t.Err != nil {
			r.failed = append(r.failed, t)
		}
		return t.Err != nil
	})
	if len(r.targets)+len(r.spared) > 0 {
		return nil
	}
	return r.failures()
}

func (r *run) failures() error {
	var errs []error
	for _, t := range r.failed {
		errs = append(errs, t.Err)
	}
	return errors.Join(errs...)
}

// partial is nil if every language was built.
func (r *run) partial() error {
	if len(r.failed) == 0 {
		return nil
	}
	var tags []string
	for _, t := range r.failed {
		tags = append(tags, t.tag)
	}
	return fmt.Errorf("%w; the same command goes on with %s:\n%w", ErrPartial, strings.Join(tags, ","), r.failures())
}
