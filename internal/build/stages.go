package build

import (
	"context"
	"slices"
	"time"

	"xinfotabs/quality/risk"
)

const prepareStage = "prepare"

func (r *run) computeLots(ctx context.Context) error {
	r.divide()
	for lot := range r.lots {
		if r.lots > 1 {
			r.display.Printf("part %d of %d", lot+1, r.lots)
		}
		read := stage{prepareStage, func(context.Context) (int, error) { r.begin(lot); return 0, nil }}
		shelve := stage{writeStage, func(context.Context) (int, error) { return 0, r.shelve(lot) }}
		if err := r.take(ctx, slices.Concat([]stage{read}, r.pipeline(), []stage{shelve})...); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) take(ctx context.Context, stages ...stage) error {
	for _, stage := range stages {
		started := time.Now()
		computed, err := stage.run(ctx)
		if err != nil {
			return err
		}
		r.summary.count(stage.name, computed, started)
	}
	return nil
}

// A stage's run gives the number of distinct inputs that the store did not have.
type stage struct {
	name string
	run  func(context.Context) (computed int, err error)
}

func (r *run) pipeline() []stage {
	stages := []stage{{entitiesStage, r.tagEntities}, {translateStage, r.translate}}
	if r.options.imports != nil {
		stages = []stage{{"check", r.adoptAll}}
	}
	if stages = append(stages, r.scoreStages()...); r.options.only != nil {
		return stages
	}
	return append(stages, stage{risk.Name, r.weighRisks})
}
