package lineup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// errNoModel means that nothing was named or pinned, and that no default can be had.
var errNoModel = errors.New("no model can be had")

// pick chooses a model for the engine: the named one, or else the pinned one, or else the first
// of the ranked ones that can be had. A named or pinned model is never swapped for another.
func (c chooser) pick(ctx context.Context, named string, pin Pin, ranked []string, precision string) (Model, error) {
	precision = cmp.Or(precision, pin.Precision, int8Precision)
	if pin.Backend != "" {
		pin = Pin{}
	}
	switch {
	case named != "" && named != pin.Model:
		return c.shelf.describe(ctx, named, "", precision)
	case pin.Model != "":
		model, err := c.shelf.describe(ctx, pin.Model, pin.Revision, precision)
		if err != nil {
			return Model{}, fmt.Errorf("%w; an earlier run pinned this model, and --repin chooses afresh", err)
		}
		return model, nil
	case len(ranked) == 0:
		return Model{}, fmt.Errorf("%w, as none of the listed ones has this direction", errNoModel)
	}

	var passed []string
	for _, name := range ranked {
		model, err := c.shelf.describeDefault(ctx, name, precision)
		if isUnavailable(err) {
			passed = append(passed, name)
			continue
		}
		if err == nil && len(passed) > 0 {
			c.note("%s; using %s", c.shelf.whyNot(passed), name)
		}
		return model, err
	}
	return Model{}, fmt.Errorf("%w, as %s", errNoModel, c.shelf.whyNot(passed))
}

func (s *shelf) whyNot(names []string) string {
	if s.offline {
		return "HF_HUB_OFFLINE is set and the cache lacks " + strings.Join(names, ", ")
	}
	return "the hub refused " + strings.Join(names, ", ")
}
