package lines

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/textfile"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/quality/risk"
)

// ScoreOptions say what to score.
type ScoreOptions struct {
	// Source and Translation are files that match line for line.
	Source, Translation string
	From, To            langs.Language
	// Scores is a list that lineup.ParseScores reads.
	Scores string
	// Reasons adds the risk, and explains it.
	Reasons bool
	Models  lineup.Options
}

// Score leaves out a score that has no model, unless it was asked for by name.
func Score(ctx context.Context, options ScoreOptions, display *progress.Display) (*Scores, error) {
	names, err := lineup.ParseScores(options.Scores)
	if err != nil {
		return nil, misuse.Mark(err)
	}
	all, onlyRisk := options.Scores == "all", options.Scores == risk.Name
	wantsRisk := options.Reasons || all || strings.Contains(options.Scores, risk.Name)
	if len(names) == 0 && !wantsRisk {
		return nil, misuse.Errorf("there is no score to compute: name some with --scores, or add --reasons")
	}
	samples, err := readSamples(options.Source, options.Translation)
	if err != nil {
		return nil, err
	}
	needs := lineup.Needs{From: options.From, To: []langs.Language{options.To}, Scores: names, Optional: all || onlyRisk}
	models, err := lineup.Choose(ctx, options.Models, needs, display)
	if err != nil {
		return nil, err
	}
	defer release(models, display)
	checkBack := func() error {
		if models.Languages[0].NoBack != "" && !needs.Optional {
			return fmt.Errorf("paraphrase needs a model back into %s: name one with --back-model, or leave it out of --scores", options.From)
		}
		return nil
	}
	if err := checkBack(); err != nil {
		return nil, err
	}
	// Only Prepare can tell whether a server has the way back.
	if err := cmp.Or(models.Prepare(ctx), checkBack()); err != nil {
		return nil, err
	}
	scores, err := runScorers(ctx, models, samples, display)
	if err != nil {
		return nil, err
	}
	if wantsRisk {
		scores.addRisk(options.From, options.To, samples)
	}
	if onlyRisk {
		scores.columns = scores.columns[len(scores.columns)-1:]
	}
	if !options.Reasons {
		scores.reasons = nil
	}
	return scores, nil
}

// readSamples pairs the lines of two files. Blank lines at the end of the longer one do not count.
func readSamples(sourcePath, translationPath string) ([]quality.Sample, error) {
	source, sourceErr := textfile.Read(sourcePath)
	translation, translationErr := textfile.Read(translationPath)
	if err := errors.Join(sourceErr, translationErr); err != nil {
		return nil, err
	}
	sources, translations := textfile.Lines(source), textfile.Lines(translation)
	samples := make([]quality.Sample, min(len(sources), len(translations)))
	if surplus := slices.Concat(sources[len(samples):], translations[len(samples):]); strings.TrimSpace(strings.Join(surplus, "")) != "" {
		return nil, fmt.Errorf("%s has %d lines and %s has %d: they must match line for line", sourcePath, len(sources), translationPath, len(translations))
	}
	for i := range samples {
		samples[i] = quality.Sample{Source: sources[i], Translation: translations[i]}
	}
	return samples, nil
}
