package eval

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"xinfotabs/internal/build/store"
	"xinfotabs/internal/engine"
	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/resident"
)

// pairsAtOnce is the most that an interruption loses: some seconds of a large model's work.
const pairsAtOnce = 64

// predict has a model answer each example, and gives the model's signature.
func (c *corpus) predict(ctx context.Context, options Options, display *progress.Display) (string, error) {
	examples, err := c.toPredict(ctx)
	if err != nil {
		return "", err
	}
	if _, err := lineup.Pull(ctx, options.Model, display); err != nil {
		return "", err
	}
	key, err := resident.Find(ctx, options.Model, "", options.Precision)
	if err != nil {
		return "", err
	}
	classes, err := engine.ClassifierLabels(key.Model)
	if err != nil {
		return "", err
	}
	labels, err := c.labels.ofClasses(classes)
	if err != nil {
		return "", fmt.Errorf("model %s: %w", options.Model, err)
	}
	pairs := make([]engine.Pair, len(examples))
	for i, e := range examples {
		pairs[i] = engine.Pair{Premise: e.premise, Hypothesis: e.hypothesis}
	}
	verdicts, err := classify(ctx, key, pairs, display)
	if err != nil {
		return "", err
	}
	cut := 0
	for i, verdict := range verdicts {
		if verdict.Logits == nil {
			return "", fmt.Errorf("%s in %s: the hypothesis alone is too long for %s: shorten or exclude it in `xinfotabs audit`, or use another model",
				examples[i].id, examples[i].split.tag, options.Model)
		}
		examples[i].split.run(options.Model, "").answers[examples[i].index].label = labels[slices.Index(verdict.Logits, slices.Max(verdict.Logits))]
		cut += min(verdict.Cut, 1)
	}
	if cut > 0 {
		c.note("%d of %d premises were too long for the model, and lost their ends; `xinfotabs premise` can keep the rows that matter", cut, len(examples))
	}
	return key.Signature(), nil
}

func (c *corpus) toPredict(ctx context.Context) (examples []*example, err error) {
	// Training data is most of a dataset, and says little of a model.
	skipsTrain := len(c.options.Splits) == 0 && len(c.Input.Splits) > 1
	tags := slices.DeleteFunc(c.Manifest.Tags(), func(tag string) bool { return !c.wantsLanguage(tag) })
	if err := c.load(ctx, tags); err != nil {
		return nil, err
	}
	for _, tag := range tags {
		for _, s := range c.languages[tag].splits {
			for _, e := range s.examples {
				if e.judged() && c.wantsSplit(s.name) && (s.name != "train" || !skipsTrain) {
					examples = append(examples, e)
				}
			}
		}
	}
	if len(examples) == 0 {
		return nil, errNothing
	}
	return examples, nil
}

var errNothing = errors.New("no labelled example is left to judge: check --to and --split")

// classify keeps its verdicts in the user's cache, as the dataset's folder may be read-only.
func classify(ctx context.Context, key resident.Key, pairs []engine.Pair, display *progress.Display) (_ []engine.Verdict, err error) {
	cache, err := hub.OwnCache()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(cache, 0o777); err != nil {
		return nil, fmt.Errorf("%w; set XINFOTABS_CACHE to a folder that you can write to", err)
	}
	kept, err := store.Open(filepath.Join(cache, "predictions.sqlite"))
	if err != nil {
		return nil, err
	}
	model := resident.NewPool(engine.OpenClassifier).Handle(key)
	defer func() { err = errors.Join(err, model.Close(), kept.Close()) }()
	stage := store.Stage[engine.Pair, engine.Verdict]{
		// With two batches under way, no core waits for the end of one.
		Signature: "classify v1|" + key.Signature(), BatchSize: pairsAtOnce, Concurrency: 2,
		Compute: func(ctx context.Context, batch []engine.Pair) (verdicts []engine.Verdict, err error) {
			err = model.Use(ctx, func(classifier *engine.Classifier) (err error) {
				verdicts, err = classifier.Classify(ctx, batch)
				return err
			})
			return verdicts, err
		},
	}
	task := display.Start("predicting", 0, "examples")
	defer task.Done()
	verdicts, _, err := stage.Run(ctx, kept, pairs, task)
	return verdicts, err
}
