package tokenizer

import (
	"strings"
	"testing"

	"xinfotabs/langs"
)

func TestDirection(t *testing.T) {
	t5 := fetch(t, t5Small)
	config := func(dir string, changes map[string]any) string { return edited(t, dir, "config.json", changes) }
	marian := func(source, target string) string {
		return edited(t, tiny("marian"), "tokenizer_config.json", map[string]any{"source_lang": source, "target_lang": target})
	}
	tasks := func(name, prefix string) map[string]any {
		return map[string]any{"task_specific_params": map[string]any{name: map[string]string{"prefix": prefix}}}
	}
	// FLAN-T5 has T5's vocabulary.
	flan := config(t5, map[string]any{"feed_forward_proj": "gated-gelu"})
	noTask := config(t5, map[string]any{"task_specific_params": nil})
	for _, c := range []struct {
		name, dir, from, to string
		input, refusal      string // the pieces for an empty text, or part of the error
	}{
		{name: "T5", dir: t5, from: "en-GB", to: "fra", input: "▁translate ▁English ▁to ▁French : </s>"},
		{name: "T5 backwards", dir: t5, from: "de", to: "en", refusal: "only en to de, en to fr, en to ro"},
		{name: "T5 region", dir: t5, from: "en", to: "fr-CA", refusal: "only en to de"},
		{name: "T5 with no task", dir: noTask, from: "en", to: "ro", input: "▁translate ▁English ▁to ▁Romania n : </s>"},
		{name: "T5 with no task, Spanish", dir: noTask, from: "en", to: "es", refusal: "only en to de"},
		{name: "T5 tuned", dir: config(t5, tasks("translation_en_to_it", "Italian: ")), from: "en", to: "it", input: "▁Italian : </s>"},
		{name: "T5 that summarizes", dir: config(t5, tasks("summarization", "")), from: "en", to: "de", refusal: "no translation task"},
		{name: "FLAN", dir: flan, from: "de-CH", to: "en", input: "▁translate ▁German ▁to ▁English : </s>"},
		{name: "FLAN into Chinese", dir: flan, from: "en", to: "zh", refusal: "letters of zh, only those of"},
		{name: "FLAN from Russian", dir: flan, from: "ru", to: "en", refusal: "letters of ru"},
		{name: "FLAN lacks ñ", dir: flan, from: "en", to: "es", refusal: "letters of es"},
		{name: "FLAN region", dir: flan, from: "en", to: "de-CH", refusal: "script or region of de-CH"},
		{name: "MADLAD", dir: tiny("madlad"), from: "sw", to: "de", input: "▁ <2de> </s>"},
		{name: "MADLAD script", dir: tiny("madlad"), from: "en", to: "zh-Hant", input: "▁ <2zh_Hant> </s>"},
		{name: "MADLAD region", dir: tiny("madlad"), from: "en", to: "fr-CA", input: "▁ <2fr_CA> </s>"},
		{name: "MADLAD lacks the region", dir: tiny("madlad"), from: "en", to: "es-MX", refusal: "knows es, but"},
		{name: "MADLAD lacks it", dir: tiny("madlad"), from: "en", to: "sw", refusal: "only for af, ar, de"},
		{name: "Marian", dir: tiny("marian"), from: "en-US", to: "de", input: "</s>"},
		{name: "Marian, other target", dir: tiny("marian"), from: "en", to: "fr", refusal: "only into de"},
		{name: "Marian, other source", dir: tiny("marian"), from: "fr", to: "de", refusal: "only from en"},
		{name: "Marian region", dir: tiny("marian"), from: "en", to: "de-CH", refusal: "script or region of de-CH"},
		{name: "Marian, three letters", dir: marian("zho", "eng"), from: "zh", to: "en", input: "</s>"},
		{name: "Marian lacks the script", dir: marian("zho", "eng"), from: "zh-TW", to: "en", refusal: "script or region of zh-Hant"},
		{name: "Marian synonym", dir: marian("no", "en"), from: "nb", to: "en", input: "</s>"},
		{name: "Marian group", dir: marian("zle", "en"), from: "uk", to: "en", input: "</s>"},
		{name: "Marian old group", dir: marian("ROMANCE", "en"), from: "it", to: "en", input: "</s>"},
		{name: "Marian list", dir: marian("cat+oci+spa", "en"), from: "es", to: "en", input: "</s>"},
		{name: "Marian, not in the list", dir: marian("cat+oci+spa", "en"), from: "fr", to: "en", refusal: "only from cat+oci+spa"},
		{name: "Marian tag", dir: tiny("marian-big"), from: "en", to: "de", input: ">>deu<< </s>"},
		{name: "Marian lacks the tag", dir: tiny("marian-big"), from: "en", to: "ko", refusal: "deu"},
		{name: "M2M100", dir: tiny("m2m100"), from: "pt-BR", to: "zh", input: "__pt__ </s> __zh__"},
		{name: "M2M100 region", dir: tiny("m2m100"), from: "en", to: "pt-BR", refusal: "knows pt, but"},
		{name: "M2M100 source script", dir: tiny("m2m100"), from: "zh-Hant", to: "en", refusal: "knows zh, but"},
		{name: "NLLB", dir: tiny("nllb"), from: "ar", to: "zh-Hant", input: "arb_Arab </s> zho_Hant"},
		{name: "NLLB lacks it", dir: tiny("nllb"), from: "en", to: "br", refusal: "and 102 more"},
		{name: "mBART", dir: tiny("mbart50"), from: "ko", to: "af", input: "ko_KR </s> af_ZA"},
		{name: "mBART lacks it", dir: tiny("mbart50"), from: "da", to: "en", refusal: "only for af_ZA, ar_AR"},
		{name: "BART", dir: tiny("bart"), from: "ko", to: "pt-BR", input: "<s> </s> <s>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			translation, err := OpenTranslation(c.dir)
			check(t, err)
			d, err := translation.Direction(langs.MustParse(c.from), langs.MustParse(c.to))
			if c.refusal != "" {
				wantError(t, err, c.refusal)
				return
			}
			check(t, err)
			var pieces []string
			for _, id := range append(d.Source(""), d.Opening()...) {
				pieces = append(pieces, translation.source.vocab.pieces[id])
			}
			equal(t, "input and opening", pieces, strings.Fields(c.input))
		})
	}
}

func TestSecondScriptIsToldByTheVocabulary(t *testing.T) {
	wide, narrow := encoder(t, fetch(t, multilingualMiniLM)).pipeline, encoder(t, tiny("xlm-roberta")).pipeline
	traditional := langs.MustParse("zh-Hant")
	_, err := marian{reader: wide, source: "zho"}.frame(traditional, langs.English)
	check(t, err)
	_, err = marian{reader: narrow, source: "zho"}.frame(traditional, langs.English)
	wantError(t, err, "script or region")
	_, err = marian{reader: wide, source: "de"}.frame(langs.MustParse("de-Cyrl"), langs.English)
	wantError(t, err, "script or region")
}
