package tokenizer

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
)

// tinyPipelines gives every family's source side.
func tinyPipelines(t *testing.T) map[string]*pipeline {
	all := map[string]*pipeline{}
	for _, name := range tinyTranslators {
		all[name] = direction(t, tiny(name), "en", "de").translation.source
	}
	for _, name := range tinyEncoders {
		all[name] = encoder(t, tiny(name)).pipeline
	}
	return all
}

func TestControlTokensInTextStayText(t *testing.T) {
	for name, p := range tinyPipelines(t) {
		for id, piece := range p.vocab.pieces {
			if p.vocab.kinds[id] == ordinary || int32(id) == p.vocab.unknown {
				continue
			}
			if ids := p.appendIDs(nil, piece+" a "+piece); slices.Contains(ids, int32(id)) {
				t.Errorf("%s: %q became its control token: %v", name, piece, ids)
			}
		}
	}
	for name, text := range map[string]string{"bart": "<s>a</s> <mask>", "madlad": "<2fr> a </s>", "marian-big": ">>deu<< a </s>", "m2m100": "__fr__ a", "mbart50": "fr_XX a"} {
		d := direction(t, tiny(name), "en", "de")
		ids := d.Target(text)
		if slices.ContainsFunc(ids, func(id int32) bool { return d.translation.target.vocab.kinds[id] != ordinary }) || d.Text(ids) != text {
			t.Errorf("%s: %q became %v, which reads %q", name, text, ids, d.Text(ids))
		}
	}
}

func TestTokensTellTheirPlace(t *testing.T) {
	const text = " Zoë\u00a0O'Neill \u200b ran  12km²"
	for model, want := range map[string]string{
		bertNER:            "Zoë|O|'|Neill|ran|12km²",
		multilingualMiniLM: "Zoë|O'Neill|ran|12km²",
	} {
		var words []string
		for _, token := range encoder(t, fetch(t, model)).Tokens(text) {
			if !token.Continues {
				words = append(words, "")
			}
			words[len(words)-1] += text[token.Start:token.End]
		}
		equal(t, model, words, strings.Split(want, "|"))
	}
}

func TestPiece(t *testing.T) {
	d := direction(t, fetch(t, t5Small), "en", "de")
	var pieces []string
	var unknowns []bool
	for _, id := range append(d.Target("Haus桥."), 1, 32099, 32127, -1) {
		piece, unknown := d.Piece(id)
		pieces, unknowns = append(pieces, piece), append(unknowns, unknown)
	}
	equal(t, "pieces", pieces, []string{" Haus", "", ".", "", "", "", ""})
	equal(t, "unknown", unknowns, []bool{false, true, false, false, false, false, false})
}

func TestAnyBytesGiveTokensInOrderAndInRange(t *testing.T) {
	scraps := strings.Split("a|The| |  |\t|\x00|\xff|\xe2\x96|▁|é|\u0301|\u200d|👍|桥|'s|##|</s>|1|.", "|")
	for name, p := range tinyPipelines(t) {
		size := int32(p.vocab.size())
		var group sync.WaitGroup
		for seed := range uint64(2) {
			group.Go(func() {
				random := rand.New(rand.NewPCG(seed, 0))
				for range 500 {
					text, last := "", Token{}
					for range random.IntN(12) {
						text += scraps[random.IntN(len(scraps))]
					}
					p.scan(text, func(token Token) {
						if token.ID < 0 || token.ID >= size || token.Start < last.Start || token.End < token.Start || token.End > len(text) {
							t.Errorf("%s: %+q gives %+v after %+v", name, text, token, last)
						}
						last = token
					})
				}
			})
		}
		group.Wait()
	}
}

// At this length, work that grew with the square of a word would run for hours.
func TestAMegabyteWithNoSpaces(t *testing.T) {
	for _, name := range []string{"t5", "marian", "m2m100", "bart"} {
		d := direction(t, tiny(name), "en", "de")
		text := strings.Repeat("therivers", 1<<20/9)
		if d.Text(d.Target(text)) != text {
			t.Errorf("%s does not give the text back", name)
		}
	}
	e := encoder(t, fetch(t, multilingualMiniLM))
	for _, unit := range []string{"\u0301", "🇩", "👨\u200d", "क्"} {
		text := strings.Repeat(unit, 1<<20/len(unit)) + "a"
		if tokens := e.Tokens(text); tokens[len(tokens)-1].End != len(text) {
			t.Errorf("a run of %+q is not read to its end", unit)
		}
	}
	if ids := encoder(t, tiny("bert")).IDs(strings.Repeat("a", 1<<20)); len(ids) != 1 {
		t.Errorf("BERT gives %d tokens for one endless word, want one unknown", len(ids))
	}
}

func TestWordsAddedForFineTuningStayWhole(t *testing.T) {
	id := int32(encoder(t, tiny("bert")).Size())
	dir := edited(t, tiny("bert"), "tokenizer_config.json", map[string]any{
		"added_tokens_decoder": map[int32]addedToken{id: {Content: "old bridge", WholeWord: true}},
	})
	e := encoder(t, dir)
	equal(t, "added", e.IDs("the old bridge."), slices.Concat(e.IDs("the"), []int32{id}, e.IDs(".")))
	equal(t, "inside a word", e.IDs("old bridges"), slices.Concat(e.IDs("old"), e.IDs("bridges")))
	equal(t, "size", []int{e.Size()}, []int{int(id) + 1})
}
