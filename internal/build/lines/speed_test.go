package lines

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"xinfotabs/internal/lineup"
	"xinfotabs/langs"
	"xinfotabs/translate/translatetest"
)

// BenchmarkLines translates with protection and no tagger, on a server that answers at once.
func BenchmarkLines(b *testing.B) {
	server, random := translatetest.NewServer(b), rand.New(rand.NewPCG(1, 2))
	needs := lineup.Needs{From: langs.English, To: []langs.Language{langs.MustParse("pt")}, Translate: true}
	models, err := lineup.Choose(b.Context(), lineup.Options{Backends: []string{"easynmt=" + server.URL}}, needs, nil)
	if err == nil {
		err = models.Prepare(b.Context())
	}
	if err != nil {
		b.Fatal(err)
	}
	const sentence = "The bridge over the river was opened after %d days of work."
	for _, c := range []struct {
		name, format string
		distinct     int
	}{{"repeated", sentence, 1000}, {"figures", "%d km", 1e9}, {"distinct", sentence, 1e9}} {
		var input strings.Builder
		for range 100_000 {
			fmt.Fprintf(&input, c.format+"\n", 2+random.IntN(c.distinct))
		}
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if err := (Translator{Models: models, From: needs.From}).Run(b.Context(), "", strings.NewReader(input.String()), func(c Chunk) error { return c.Print(io.Discard) }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
