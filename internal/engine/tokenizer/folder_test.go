package tokenizer

import "testing"

func TestFoldersThatWouldGiveNonsenseAreRefused(t *testing.T) {
	settings := func(name, key string, value any) string {
		return edited(t, tiny(name), "tokenizer_config.json", map[string]any{key: value})
	}
	foreign := copyWithout(t, tiny("marian"))
	write(t, foreign, "source.spm", read(t, fetch(t, t5Small), "spiece.model"))
	lostVocabulary := copyWithout(t, tiny("m2m100"), "vocab.json", "tokenizer_config.json")
	for part, dir := range map[string]string{
		"vocabulary does not fit":           foreign,
		"no target_vocab.json":              copyWithout(t, tiny("marian-separate"), "target_vocab.json"),
		"no target.spm":                     copyWithout(t, tiny("marian"), "target.spm"),
		"no spiece.model or tokenizer.json": copyWithout(t, tiny("t5"), "spiece.model", "tokenizer.json"),
		"no vocab.json":                     edited(t, lostVocabulary, "config.json", map[string]any{"vocab_size": 128112, "tokenizer_class": nil}),
		"no config.json":                    t.TempDir(),
		`"bert" is not a translation model`: tiny("bert"),
		"mBART-25":                          settings("mbart50", "tokenizer_class", "MBartTokenizer"),
		"legacy_behaviour":                  settings("nllb", "legacy_behaviour", true),
		`"wmt21"`:                           settings("m2m100", "language_codes", "wmt21"),
		"impossible id":                     edited(t, tiny("marian"), "vocab.json", map[string]any{"far": 1 << 40}),
		"is given to both":                  edited(t, tiny("marian"), "vocab.json", map[string]any{"twice": 5}),
		`"NFKC" is not supported`:           edited(t, tiny("t5"), recipeFile, map[string]any{"normalizer": map[string]string{"type": "NFKC"}}),
	} {
		wantError(t, openAny(dir, false, ""), part)
	}
}

func TestTokenizerJSONWinsOverAStaleModelFile(t *testing.T) {
	const text = "The old bridge."
	dir := copyWithout(t, tiny("t5"))
	write(t, dir, "spiece.model", read(t, fetch(t, t5Small), "spiece.model"))
	equal(t, text, direction(t, dir, "en", "de").Source(text), direction(t, tiny("t5"), "en", "de").Source(text))
}

func TestPublishedVocabulariesAreReadFromTheFasterFile(t *testing.T) {
	for name, s := range map[string]source{t5Small: t5Source, multilingualMiniLM: fairseqSource, "sentence-transformers/all-MiniLM-L6-v2": wordPieceSource} {
		f, err := openFolder(fetch(t, name))
		check(t, err)
		d, err := s.read(f, f.path(s.file))
		check(t, err)
		r, err := readRecipe(f.path(recipeFile))
		check(t, err)
		if !r.agrees(d.vocab) {
			t.Errorf("%s: %s is taken to differ from tokenizer.json", name, s.file)
		}
	}
}
