package premise

import (
	"context"
	"strings"
	"testing"

	"xinfotabs/quality"
)

// digitBlind reads no text that has a digit, and takes all others for the same.
type digitBlind struct{ quality.Embedder }

func (digitBlind) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		if !strings.ContainsAny(text, "0123456789") {
			vectors[i] = []float32{1}
		}
	}
	return vectors, nil
}

func TestRowsAreRankedThoughTheEmbedderCannotReadSome(t *testing.T) {
	query := NewQuery(infobox("Ace", row("1st", "7"), row("Genre", "Pop"), row("2nd", "9")), 1)
	query.Hypotheses = []string{"Ace is pop.", "Ace has 9.", "Ace"}
	kept, err := (&Ranker{Embedder: digitBlind{}}).Rank(t.Context(), []Query{query})
	if err != nil || kept[0][0][0] != 1 || kept[0][1][0] != 2 || len(kept[0][2]) != 1 {
		t.Errorf("kept %v, %v", kept, err)
	}
}
