package lineup

import (
	"context"
	"errors"
	"fmt"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/progress"
)

// workingMemory is roughly what a model takes besides its weights.
const workingMemory = 200e6

// A shelf is the hub and its cache, as one run sees them.
type shelf struct {
	display   *progress.Display
	refusals  refusals
	described map[Pin]hub.Description
	offline   bool
}

func newShelf(askAgain bool, display *progress.Display) *shelf {
	return &shelf{display: display, refusals: refusals{ignored: askAgain}, described: map[Pin]hub.Description{}}
}

func (s *shelf) describe(ctx context.Context, name, revision, precision string) (Model, error) {
	asked := Pin{Model: name, Revision: revision}
	d, ok := s.described[asked]
	if !ok {
		var err error
		if d, err = hub.NewClient(hub.Options{}).Describe(ctx, name, revision); err != nil {
			return Model{}, err
		}
		s.described[asked] = d
		s.refusals.forget(name)
	}
	// Most checkpoints hold float32, four bytes a weight.
	weights := d.Size
	if precision == int8Precision {
		weights /= 4
	}
	pin := Pin{Model: d.Name, Revision: d.Revision, Precision: precision}
	return Model{Pin: pin, Size: d.Size, Download: d.Download, Memory: weights + workingMemory}, nil
}

// describeDefault does not ask again for a model that the hub refused lately.
func (s *shelf) describeDefault(ctx context.Context, name, precision string) (Model, error) {
	if s.refusals.has(name) {
		return Model{}, fmt.Errorf("model %s: %w", name, hub.ErrRefused)
	}
	model, err := s.describe(ctx, name, "", precision)
	if errors.Is(err, hub.ErrRefused) {
		s.refusals.add(name)
	}
	s.offline = s.offline || errors.Is(err, hub.ErrOffline)
	return model, err
}

func isUnavailable(err error) bool {
	return errors.Is(err, hub.ErrRefused) || errors.Is(err, hub.ErrOffline)
}

func (s *shelf) fetch(ctx context.Context, pin Pin) (hub.Model, error) {
	var task *progress.Task
	var last hub.Progress
	client := hub.NewClient(hub.Options{Progress: func(now hub.Progress) {
		if task == nil {
			task = s.display.Start("downloading "+now.Model, now.Total, progress.Bytes)
			task.Skip(int(now.Done))
		} else {
			task.Grow(int(now.Total - last.Total))
			task.Add(int(now.Done - last.Done))
		}
		last = now
	}})
	// Only a download of main tells the cache what main is, which spares the next run a request.
	revision := pin.Revision
	if s.described[Pin{Model: pin.Model}].Revision == revision {
		revision = ""
	}
	model, err := client.Fetch(ctx, pin.Model, revision)
	if err == nil && model.Revision != pin.Revision {
		model, err = client.Fetch(ctx, pin.Model, pin.Revision)
	}
	if task != nil {
		task.Done()
	}
	return model, err
}

// Pull downloads a model by its name on the hub.
func Pull(ctx context.Context, name string, display *progress.Display) (hub.Model, error) {
	s := newShelf(true, display)
	model, err := s.describe(ctx, name, "", int8Precision)
	if err != nil {
		return hub.Model{}, err
	}
	return s.fetch(ctx, model.Pin)
}
