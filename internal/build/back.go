package build

import (
	"context"
	"fmt"
	"strings"

	"xinfotabs/internal/build/checked"
	"xinfotabs/internal/build/store"
	"xinfotabs/internal/lineup"
	"xinfotabs/linearize"
	"xinfotabs/translate"
)

const backStage = "back-translate"

// backTranslate puts translations back into the source's language, for the paraphrase score.
func (r *run) backTranslate(ctx context.Context) (int, error) {
	var jobs []job
	for _, t := range r.targets {
		if t.Back == nil {
			if signature := r.carried(t, backStage); signature != "" {
				if _, err := r.fillBack(ctx, t, store.Stage[string, *string]{Signature: signature}); err != nil {
					return 0, err
				}
			}
			continue
		}
		stage := r.backTranslator(t.Back)
		t.signatures[backStage] = stage.Signature
		jobs = append(jobs, job{t, t.Back.Model, t.Back, func(ctx context.Context) (int, error) { return r.fillBack(ctx, t, stage) }})
	}
	return r.inTurns(ctx, jobs)
}

// backTranslator gives the model's own output, or nil where it has none.
func (r *run) backTranslator(back *lineup.Translator) store.Stage[string, *string] {
	backend, info := checked.Translator{Model: back, Store: r.store}.Backend(), back.Info()
	return store.Stage[string, *string]{
		Signature: fmt.Sprintf("back|beam:%d|max_tokens:%d|%s", back.Search.Beam, back.Search.MaxTokens, info.Signature),
		BatchSize: info.BatchSize, Concurrency: info.Concurrency,
		// A server that gave no reply may give one next time.
		Provisional: func(text *string) bool { return text == nil && back.Pin.Backend != "" },
		Compute: func(ctx context.Context, texts []string) ([]*string, error) {
			requests := make([]translate.Request, len(texts))
			for i, text := range texts {
				requests[i] = translate.Request{Text: text, Search: back.Search}
			}
			results, err := translate.All(ctx, backend, requests, nil)
			translations := make([]*string, len(results))
			for i, result := range results {
				if text := result.Text; result.Err == nil {
					translations[i] = &text
				}
			}
			return translations, err
		},
	}
}

func (r *run) fillBack(ctx context.Context, t *target, stage store.Stage[string, *string]) (int, error) {
	var places []int
	var texts []string
	for i := range t.rows {
		if row := &t.rows[i]; linearize.Translatable(row.Translation) {
			places, texts = append(places, i), append(texts, strings.TrimSpace(row.Translation))
		} else {
			row.BackTranslation = &row.Translation
		}
	}
	task := r.display.Start(t.tag+": translating back", 0, "texts")
	defer task.Done()
	translations, computed, err := stage.Run(ctx, r.store, texts, task)
	for n, translation := range translations {
		t.provisional = t.provisional || stage.Provisional != nil && stage.Provisional(translation)
		// A blank says nothing of the translation, and a score of it would blame that.
		if translation != nil && strings.TrimSpace(*translation) != "" {
			t.rows[places[n]].BackTranslation = translation
		}
	}
	return computed, err
}
