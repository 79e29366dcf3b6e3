package tokenizer

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"xinfotabs/langs"
)

// openAny opens a folder and tokenizes a text with it.
func openAny(dir string, isEncoder bool, text string) error {
	if isEncoder {
		e, err := OpenEncoder(dir)
		if err == nil {
			e.Tokens(text)
		}
		return err
	}
	translation, err := OpenTranslation(dir)
	if err != nil {
		return err
	}
	d, err := translation.Direction(langs.English, langs.MustParse("de"))
	if err == nil {
		d.Text(append(d.Source(text), d.Target(text)...))
	}
	return err
}

// eachFile hands over each file of each tiny tokenizer, in a copy where that file is read in full.
func eachFile(t *testing.T, visit func(t *testing.T, dir, file string, isEncoder bool)) {
	for _, name := range slices.Concat(tinyTranslators, tinyEncoders) {
		entries, err := os.ReadDir(copyWithout(t, tiny(name)))
		check(t, err)
		for _, entry := range entries {
			var left []string
			if entry.Name() == recipeFile {
				left = tokenizerFiles[3:]
			}
			t.Run(name+"/"+entry.Name(), func(t *testing.T) {
				visit(t, copyWithout(t, tiny(name), left...), entry.Name(), slices.Contains(tinyEncoders, name))
			})
		}
	}
}

func TestCutOffFilesAreNamed(t *testing.T) {
	eachFile(t, func(t *testing.T, dir, file string, isEncoder bool) {
		if strings.HasSuffix(file, ".txt") {
			return // A tiny list is within what a model may round its size by.
		}
		data := read(t, dir, file)
		for _, size := range []int{0, 1, len(data) / 3, len(data) / 2, len(data) - 3} {
			write(t, dir, file, data[:size])
			wantError(t, openAny(dir, isEncoder, ""), file)
		}
	})
}

func TestCutOffListsAreNamed(t *testing.T) {
	dir := copyWithout(t, fetch(t, bertNER))
	write(t, dir, "vocab.txt", bytes.TrimSpace(read(t, dir, "vocab.txt")[:100000]))
	wantError(t, openAny(dir, true, ""), "vocab.txt is damaged")

	dir = copyWithout(t, tiny("bart"))
	write(t, dir, "merges.txt", []byte("#version: 0.2\n"))
	wantError(t, openAny(dir, false, ""), "merges.txt is damaged")
}

func TestCorruptFilesOpenOrAreRefusedWithTheirFolder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	eachFile(t, func(t *testing.T, dir, file string, isEncoder bool) {
		data := read(t, dir, file)
		for range 25 {
			corrupt := slices.Clone(data)
			for range 1 + random.IntN(3) {
				corrupt[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
			write(t, dir, file, corrupt)
			err := openAny(dir, isEncoder, "The old\tbridge, 12 km² é桥")
			if err != nil && !strings.Contains(err.Error(), dir) && !strings.Contains(err.Error(), "cannot translate") {
				t.Errorf("the error names no file: %v", err)
			}
		}
	})
}

func TestFilesThatAnEditorSavedGiveTheSameIDs(t *testing.T) {
	const text = "The old bridge, 12 km."
	ids := func(t *testing.T, dir string, isEncoder bool) []int32 {
		if isEncoder {
			return encoder(t, dir).IDs(text)
		}
		return direction(t, dir, "en", "de").Source(text)
	}
	eachFile(t, func(t *testing.T, dir, file string, isEncoder bool) {
		if !strings.HasSuffix(file, ".json") && !strings.HasSuffix(file, ".txt") {
			return
		}
		want, data := ids(t, dir, isEncoder), read(t, dir, file)
		crlf := append(bytes.ReplaceAll(data, []byte("\n"), []byte(" \r\n")), "\r\n  \r\n"...)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
		check(t, err)
		for _, saved := range [][]byte{append([]byte("\uFEFF"), crlf...), utf16} {
			write(t, dir, file, saved)
			equal(t, file, ids(t, dir, isEncoder), want)
		}
	})
}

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
