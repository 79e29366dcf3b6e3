package build

import (
	"fmt"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"xinfotabs/internal/lineup"
	"xinfotabs/internal/testenv"
	"xinfotabs/langs"
	"xinfotabs/translate/translatetest"
)

func TestChaosChangesNothing(t *testing.T) {
	var tables []table
	for n := range 100 {
		born := fmt.Sprint(1800 + n)
		tables = append(tables, table{"Person",
			fmt.Sprintf(`{"title": ["Ada %d"], "Born": ["in the winter of %s"], "Known for": ["discovering %d comets", "a book of %d poems"]}`, n, born, n+2, n+3),
			[]string{"She was born before " + born + ".", "She was born after " + born + ".", "She was born in " + born + ".", "She was not born in " + born + "."}})
	}
	dir := writeDataset(t, tables...)
	var kinds sync.WaitGroup
	for _, kind := range []string{"libretranslate", "openai"} {
		kinds.Go(func() {
			t.Run(kind, func(t *testing.T) {
				build := func(options Options, server *translatetest.Server) map[string]string {
					options.Dataset, options.Models.Backends, options.Models.Timeout = dir, []string{kind + "=" + server.URLFor(kind)}, time.Second
					options.To = append(options.To, langs.MustParse("it"), langs.MustParse("nl"))
					for _, language := range mustRun(t, options).Languages {
						if language.Untranslated > 0 {
							t.Errorf("%s has %d untranslated segments", language.Tag, language.Untranslated)
						}
					}
					return published(t, options.Out)
				}
				healthy := build(onServer(t))
				options, server := onServer(t)
				faults := server.Chaos(0.2, 1)
				for name, content := range build(options, server) {
					// The other files name the server.
					if filepath.Ext(name) == ".parquet" && content != healthy[name] {
						t.Errorf("%s differs after %v", name, faults())
					}
				}
				if len(faults()) < 4 {
					t.Errorf("the only faults were %v", faults())
				}
			})
		})
	}
	kinds.Wait()
}

// BenchmarkSlowServer builds InfoTabS on a server that takes 200 ms for a call. It reports the calls
// a second as a share of what the concurrency limit allows, over the translate stage and over the whole build.
func BenchmarkSlowServer(b *testing.B) {
	const latency, concurrency = 200 * time.Millisecond, 8
	server := translatetest.NewServer(b)
	var calls atomic.Int64
	server.Intercept = func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Method == http.MethodPost {
			calls.Add(1)
			time.Sleep(latency)
		}
		return false
	}
	options := Options{
		Dataset: testenv.Corpora(b, "infotabs"), Out: b.TempDir(), From: langs.English, To: []langs.Language{pt},
		Models: lineup.Options{Backends: []string{"libretranslate=" + server.URLFor("libretranslate")}, Tagger: "none", Concurrency: concurrency},
	}
	started := time.Now()
	summary, err := Run(b.Context(), options, nil)
	if err != nil {
		b.Fatal(err)
	}
	busy := time.Duration(calls.Load()) * latency / concurrency
	b.ReportMetric(100*busy.Seconds()/time.Since(started).Seconds(), "%-of-limit/build")
	for _, stage := range summary.Stages {
		if stage.Name == translateStage {
			b.ReportMetric(100*busy.Seconds()/stage.Time.Seconds(), "%-of-limit/translate")
		}
	}
	b.ReportMetric(float64(len(server.Texts()))/float64(calls.Load()), "texts/call")
}
