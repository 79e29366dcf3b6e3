package source_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"xinfotabs/linearize"
	"xinfotabs/linearize/source"
)

// randomTexts mixes what the rules look for with any Unicode, and with bytes that are none.
func randomTexts() []string {
	r := rand.New(rand.NewPCG(1, 2))
	parts := strings.Split(` | |  |,|, |.|. |;|:| : |(|)|[|]|"|'|?|_|/|-|&amp;|&lt;|1|2|48|1981|(1981-03-02)|March|m.|c.|km|cm|Ann|Lee|the|Sir|www|.com|°N|Ž|é|汉|。|🐻`+"|\n|\xff|\u200b", "|")
	texts := make([]string, 5000)
	for i := range texts {
		for range r.IntN(14) {
			if texts[i] += parts[r.IntN(len(parts))]; r.IntN(12) == 0 {
				texts[i] += string(r.Int32N(0x20000))
			}
		}
	}
	return texts
}

func TestPiecesJoinToTheText(t *testing.T) {
	for _, text := range randomTexts() {
		for _, finely := range []bool{false, true} {
			if pieces := source.Split(text, en, finely); strings.Join(pieces, "") != text {
				t.Fatalf("%q has the pieces %q", text, pieces)
			}
		}
	}
}

func TestReadIsIdempotent(t *testing.T) {
	for _, text := range randomTexts() {
		for _, in := range []source.Context{{From: en}, value("Born"), value("Website"), hypothesis("Anné Lee"), {From: en, Title: text}} {
			once := source.Read(text, in).Text
			if twice := source.Read(once, in).Text; twice != once {
				t.Fatalf("%q is %q, then %q, in %+v", text, once, twice, in)
			}
		}
	}
}

func TestSpansAreInOrderAndInside(t *testing.T) {
	for _, text := range randomTexts() {
		table := []string{text, "Born"}
		source.Female(table, table)
		for _, spans := range [][]linearize.Span{source.Opaque(text, en), source.Mentions(text, source.Subject(text, table))} {
			end := 0
			for _, at := range spans {
				if at.Start < end || at.End <= at.Start || at.End > len(text) {
					t.Fatalf("%q has the spans %v", text, spans)
				}
				end = at.End
			}
		}
	}
}
