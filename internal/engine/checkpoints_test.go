package engine

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"xinfotabs/internal/engine/hub"
	"xinfotabs/internal/engine/model"
	"xinfotabs/langs"
)

const checkpoints = "../../testdata/checkpoints"

var translators = []string{"t5", "t5-gated", "madlad", "marian", "marian-big", "marian-separate", "m2m100", "nllb", "mbart50", "bart"}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func fetch(t testing.TB, name string) hub.Model {
	return must(hub.NewClient(hub.Options{}).Fetch(t.Context(), name, ""))
}

func openDirection(t testing.TB, name, from, to string, precision Precision) *Direction {
	translator := must(OpenTranslator(t.Context(), fetch(t, name), precision))
	t.Cleanup(func() { _ = translator.Close() })
	return must(translator.Direction(langs.MustParse(from), langs.MustParse(to)))
}

// expected is what Transformers computed with a model.
type expected struct {
	From, To  string
	MaxTokens int `json:"max_tokens"`
	Cases     []struct {
		Source, Greedy, Beam, Translation string
		GreedyIDs                         []int32 `json:"greedy_ids"`
		BeamIDs                           []int32 `json:"beam_ids"`
		Likelihood                        float64
	}
}

func openTiny(t *testing.T, name string, precision Precision) (*Direction, expected) {
	t.Setenv("XINFOTABS_CACHE", t.TempDir())
	var e expected
	dir := filepath.Join(checkpoints, name)
	if err := model.ReadJSON(dir, "expected.json", &e); err != nil || len(e.Cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	return openDirection(t, dir, e.From, e.To, precision), e
}

func likelihood(out Output) (mean float64) {
	for _, token := range out.Tokens {
		mean += float64(token.LogProb) / float64(len(out.Tokens))
	}
	return mean
}

func (e expected) check(t *testing.T, d *Direction) {
	for _, c := range e.Cases {
		found := must(d.Translate(t.Context(), []Job{{Text: c.Source, Beam: 1, MaxTokens: e.MaxTokens}, {Text: c.Source, MaxTokens: e.MaxTokens}}))
		for i, ids := range [][]int32{c.GreedyIDs, c.BeamIDs} {
			text := strings.TrimSpace([]string{c.Greedy, c.Beam}[i])
			if strings.TrimSpace(found[i].Text) != text || len(d.opening())+len(found[i].Tokens) != len(ids) {
				t.Errorf("%q, search %d: got %q in %d tokens, want %q from %v", c.Source, i, found[i].Text, len(found[i].Tokens), text, ids)
			}
		}
		forced := must(d.Force(t.Context(), []string{c.Source}, []string{c.Translation}))[0]
		if got := likelihood(forced); !(math.Abs(got-c.Likelihood) < 2e-4) {
			t.Errorf("%q: likelihood %v, want %v", c.Translation, got, c.Likelihood)
		}
	}
}

func TestEveryFamilySearchesAndScoresAsTransformersDoes(t *testing.T) {
	for _, name := range translators {
		t.Run(name, func(t *testing.T) {
			d, e := openTiny(t, name, Float32)
			e.check(t, d)
		})
	}
}

func randomJobs(e expected, n int) (jobs []Job) {
	random, words := rand.New(rand.NewPCG(3, 4)), strings.Fields(e.Cases[0].Source+" "+e.Cases[1].Source)
	phrase := func(most int) string {
		var chosen []string
		for range random.IntN(most + 1) {
			chosen = append(chosen, words[random.IntN(len(words))])
		}
		return strings.Join(chosen, " ")
	}
	for range n {
		jobs = append(jobs, Job{Text: phrase(6), Prefix: phrase(1), Beam: 1 + random.IntN(5), MaxTokens: 2 + random.IntN(20)})
	}
	return jobs
}

func TestAResultDoesNotDependOnItsBatch(t *testing.T) {
	for _, name := range []string{"t5", "mbart50"} {
		for _, precision := range []Precision{Int8, Float32} {
			d, e := openTiny(t, name, precision)
			jobs := randomJobs(e, 150)
			for i, together := range must(d.Translate(t.Context(), jobs)) {
				if alone := must(d.Translate(t.Context(), jobs[i:i+1]))[0]; !reflect.DeepEqual(alone, together) || alone.Err != nil {
					t.Fatalf("%s in %s, %+v: alone %+v, in a batch %+v", name, precision, jobs[i], alone, together)
				}
			}
		}
	}
}

func TestAnyResultHoldsItsTerms(t *testing.T) {
	d, e := openTiny(t, "marian", Int8)
	jobs, held := randomJobs(e, 100), 0
	for i := range jobs {
		jobs[i].Terms, jobs[i].MaxTokens = strings.Fields(jobs[i].Text+" "+jobs[i].Prefix), 40
		jobs[i].Terms, jobs[i].Prefix = jobs[i].Terms[:min(len(jobs[i].Terms), 2)], ""
	}
	for i, out := range must(d.Translate(t.Context(), jobs)) {
		if out.Err != nil || out.Cut && out.Text == "" {
			continue
		}
		held++
		for _, term := range jobs[i].Terms {
			if written := strings.TrimSpace(d.tokenizer.Text(d.tokenizer.Target(term))); !strings.Contains(out.Text, written) {
				t.Errorf("%q lacks %q", out.Text, written)
			}
		}
	}
	if held < 90 {
		t.Errorf("only %d of %d searches found their terms", held, len(jobs))
	}
}

func TestBadJobsFailAlone(t *testing.T) {
	d, _ := openTiny(t, "marian", Int8)
	long := strings.Repeat("bridge ", 3000)
	outputs := must(d.Translate(t.Context(), []Job{{Text: long}, {Text: "a", Prefix: long}, {Text: "a", Beam: -1}, {Text: "a", Beam: 1000}, {Text: "a", MaxTokens: 1 << 30}}))
	outputs = append(outputs, must(d.Force(t.Context(), []string{"a", "a"}, []string{long, ""}))...)
	for i, want := range []string{"the text has", "the prefix has", "the beam is -1", "the beam is 1000", "", "the translation has", ""} {
		if err := outputs[i].Err; (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("job %d: got %v, want %q", i, err, want)
		}
	}
}

func TestCancellingStopsTheWork(t *testing.T) {
	d, e := openTiny(t, "t5", Int8)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := d.Translate(ctx, randomJobs(e, 10)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCheckpointsThatWouldGiveNonsenseAreRefused(t *testing.T) {
	t.Setenv("XINFOTABS_CACHE", t.TempDir())
	for _, c := range []struct{ checkpoint, setting, want string }{
		{"marian", `"model_type": "llama"`, `model_type "llama"`},
		{"marian", `"activation_function": "mish"`, `activation "mish"`},
		{"marian", `"vocab_size": 50`, "vocabulary has 50"},
		{"marian", `"encoder_attention_heads": 0`, "0 for the heads"},
		{"marian", `"encoder_ffn_dim": 1000`, "config.json calls for"},
		{"marian", `"encoder_layers": 9`, "the weights lack"},
		{"marian", `"encoder_layers": 1`, "more layers"},
		{"t5", `"vocab_size": 50`, "not of one model"},
		{"t5", `"tie_word_embeddings": false`, "lack lm_head.weight"},
		{"t5", `"d_model": 1000000000`, "for the width"},
		{"bert", `"x": 1`, "cannot translate"},
	} {
		dir := filepath.Join(t.TempDir(), "model")
		if err := os.CopyFS(dir, os.DirFS(filepath.Join(checkpoints, c.checkpoint))); err != nil {
			t.Fatal(err)
		}
		config := filepath.Join(dir, "config.json")
		text := strings.TrimSuffix(strings.TrimSpace(string(must(os.ReadFile(config)))), "}") + "," + c.setting + "}"
		if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := OpenTranslator(t.Context(), hub.Model{Name: dir, Revision: "edited", Dir: dir}, Int8); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %v, want %q", c.checkpoint, c.setting, err, c.want)
		}
	}
}

func TestDamagedPackedWeightsArePackedAgain(t *testing.T) {
	d, e := openTiny(t, "t5", Int8)
	jobs := randomJobs(e, 3)
	want := must(d.Translate(t.Context(), jobs))
	_ = d.translator.Close()
	for _, size := range []int64{1000, 0} {
		if err := os.Truncate(filepath.Join(must(hub.PackedDir(d.translator.source)), "int8.v2"), size); err != nil {
			t.Fatal(err)
		}
		d = openDirection(t, d.translator.source.Dir, e.From, e.To, Int8)
		if got := must(d.Translate(t.Context(), jobs)); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		_ = d.translator.Close()
	}
}
