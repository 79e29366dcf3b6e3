package lines

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"xinfotabs/internal/lineup"
	"xinfotabs/internal/progress"
	"xinfotabs/internal/textfile"
	"xinfotabs/quality"
)

// ReadSamples pairs the lines of two files. Blank lines at the end of the longer one do not count.
func ReadSamples(sourcePath, translationPath string) ([]quality.Sample, error) {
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

// A Column is one score of every sample, with NaN where there is none.
type Column struct {
	Name   string
	Scores []float64
}

// Score gives every score that a lineup of one language has a model for, with one model
// in memory at a time.
func Score(ctx context.Context, models *lineup.Lineup, samples []quality.Sample, display *progress.Display) ([]Column, error) {
	language := models.Languages[0]
	var scorers []quality.Scorer
	for _, scorer := range models.Scorers {
		scorers = append(scorers, scorer)
	}
	if language.Tables != nil {
		scorers = append(scorers, language.Tables.Likelihood())
	}
	var lost []int
	if language.Back != nil {
		var err error
		task := display.Start(fmt.Sprintf("%s: translating back", language.To), int64(len(samples)), "lines")
		lost, err = translateBack(ctx, language.Back, samples, task)
		task.Done()
		if err != nil {
			return nil, err
		}
	}

	var columns []Column
	for _, scorer := range scorers {
		task := display.Start(fmt.Sprintf("%s: %s", language.To, scorer.Name()), int64(len(samples)), "lines")
		scores, err := scoreAll(ctx, scorer, samples, task)
		task.Done()
		if err != nil {
			return nil, err
		}
		if scorer.Name() == quality.Paraphrase {
			for _, i := range lost {
				scores[i] = math.NaN()
			}
		}
		if first := slices.IndexFunc(scores, math.IsNaN); first >= 0 {
			display.Printf("%s is blank for lines that are too long for the model, first line %d", scorer.Name(), first+1)
		}
		columns = append(columns, Column{scorer.Name(), scores})
	}
	return columns, nil
}

// translateBack fills in the samples' back-translations, and gives the indexes of those that failed.
func translateBack(ctx context.Context, model *lineup.Translator, samples []quality.Sample, task *progress.Task) (lost []int, err error) {
	texts := make([]string, len(samples))
	for i, sample := range samples {
		texts[i] = sample.Translation
	}
	results, err := translateTexts(ctx, model, texts, task)
	for i, result := range results {
		if samples[i].BackTranslation = result.Text; result.Err != nil {
			lost = append(lost, i)
		}
	}
	return lost, errors.Join(err, model.Close())
}

func scoreAll(ctx context.Context, scorer quality.Scorer, samples []quality.Sample, task *progress.Task) (scores []float64, err error) {
	for batch := range slices.Chunk(samples, 1024) {
		some, err := scorer.Score(ctx, batch)
		if err != nil {
			return nil, err
		}
		scores = append(scores, some...)
		task.Add(len(batch))
	}
	return scores, scorer.Close()
}

// WriteTSV writes a header and a row for each sample. A missing score is an empty cell.
func WriteTSV(out io.Writer, columns []Column) error {
	writer := bufio.NewWriter(out)
	writeRow := func(cell func(Column) string) {
		cells := make([]string, len(columns))
		for i, column := range columns {
			cells[i] = cell(column)
		}
		_, _ = fmt.Fprintln(writer, strings.Join(cells, "\t")) // Flush reports it.
	}
	writeRow(func(c Column) string { return c.Name })
	for row := range columns[0].Scores {
		writeRow(func(c Column) string {
			if math.IsNaN(c.Scores[row]) {
				return ""
			}
			return strconv.FormatFloat(c.Scores[row], 'f', 6, 64)
		})
	}
	return writer.Flush()
}
