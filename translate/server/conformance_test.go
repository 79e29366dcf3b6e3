package server_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"xinfotabs/langs"
	"xinfotabs/translate"
	"xinfotabs/translate/server"
	"xinfotabs/translate/translatetest"
)

func TestEveryKindConforms(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind string) { translatetest.Conform(t, open(t, optionsFor(kind, fake(t)))) })
}

func TestEveryKindRefusesOptionsThatMakeNoSense(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind string) {
		for want, spoil := range map[string]func(*server.Options){
			"From and To":       func(o *server.Options) { o.From = langs.Language{} },
			"concurrency is -1": func(o *server.Options) { o.Concurrency = -1 },
		} {
			options := optionsFor(kind, fake(t))
			spoil(&options)
			if _, err := server.Open(t.Context(), options); !says(err, want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	})
}

func TestEveryKindKeepsToItsLimitsAndCountsItsCost(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind string) {
		s, requests := fake(t), numbered(300)
		for i := range 40 {
			requests[i].Text += strings.Repeat(` "<it's>" & long`, 250)
		}
		options := optionsFor(kind, s)
		results, err := open(t, options).Translate(t.Context(), requests)
		cost := int64(0)
		for i, result := range results {
			if cost += result.Cost; result.Text != german(requests[i].Text) {
				t.Fatalf("text %d gave %.99q, %v, %v", i, result.Text, result.Err, err)
			}
		}
		usage, sent := options.Meter.Usage(), s.Texts()
		want := translate.Usage{Characters: int64(len([]rune(strings.Join(sent, ""))))}
		if kind == "openai" {
			want = translate.Usage{Tokens: cost}
		}
		if len(sent) != len(requests) || usage != want || cost != usage.Characters+usage.Tokens || cost == 0 {
			t.Errorf("%d texts were sent; the meter has %+v, the results %d, and the server %+v", len(sent), usage, cost, want)
		}
	})
}

func TestEveryKindSurvivesChaos(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind string) {
		s := fake(t)
		options := optionsFor(kind, s)
		options.Timeout, options.Concurrency = 2*time.Second, 16
		faults := s.Chaos(0.2, 1)
		backend := open(t, options)
		if translateAll(t, backend, numbered(200+60*min(backend.Info().BatchSize, 50))); len(faults()) < 3 {
			t.Errorf("the only faults were %v", faults())
		}
	})
}

func TestEveryKindIsolatesABadText(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind string) {
		for _, status := range []int{http.StatusBadRequest, http.StatusInternalServerError} {
			s, requests := fake(t), numbered(9)
			requests[4].Text = "poison"
			onPost(s, func(w http.ResponseWriter, body string, _ int32) bool {
				return answerIf(strings.Contains(body, "poison"), w, status, "it burns")
			})
			results, err := open(t, optionsFor(kind, s)).Translate(t.Context(), requests)
			for i, result := range results {
				if err != nil || says(result.Err, "it burns") != (i == 4) || (result.Text == german(requests[i].Text)) == (i == 4) {
					t.Errorf("%d: text %d gave %+v, %v", status, i, result, err)
				}
			}
		}
	})
}

func TestEveryKindStopsAtItsBudgetWithWhatItPaidFor(t *testing.T) {
	forEachKind(t, func(t *testing.T, kind string) {
		const limit = 3000
		s := fake(t)
		options := optionsFor(kind, s)
		options.Meter = translate.NewBudget(limit).NewMeter()
		kept := 0
		_, err := translate.All(t.Context(), open(t, options), numbered(600), func(batch translate.Batch) error {
			for i, result := range batch.Results {
				if kept++; result.Text != german(batch.Requests[i].Text) {
					t.Errorf("got %+v", result)
				}
			}
			return nil
		})
		usage := options.Meter.Usage()
		if used := usage.Characters + usage.Tokens; !errors.Is(err, translate.ErrBudget) || used > limit || used < limit/2 || kept != len(s.Texts()) {
			t.Errorf("used %+v, and kept %d of %d texts: %v", usage, kept, len(s.Texts()), err)
		}
	})
}
