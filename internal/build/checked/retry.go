package checked

import (
	"context"
	"maps"
	"slices"

	"xinfotabs/internal/build/repair"
	"xinfotabs/internal/lineup"
)

// A Retry is a language's next model, with the units that its own failed at.
type Retry struct {
	Translator
	// Places tells where each of the Units belongs.
	Places []int
	Units  []repair.Unit
}

// Retry takes the failed units by their places. It gives nil if there are none, or if the language
// has no next model. That is loaded by its first use, and the caller closes it.
func (t Translator) Retry(ctx context.Context, models *lineup.Lineup, language *lineup.Language, failed map[int]repair.Unit) (_ *Retry, err error) {
	if len(failed) == 0 {
		return nil, nil
	}
	if t.Model, err = models.Next(ctx, language); t.Model == nil || err != nil {
		return nil, err
	}
	retry := &Retry{Translator: t, Places: slices.Sorted(maps.Keys(failed))}
	for _, place := range retry.Places {
		retry.Units = append(retry.Units, failed[place])
	}
	return retry, nil
}
