package tokenizer

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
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

// A tinyFile is one file of a tiny tokenizer, in a copy where that file is read in full.
type tinyFile struct {
	family, dir, name string
	isEncoder         bool
}

func tinyFiles(t testing.TB) (files []tinyFile) {
	for _, family := range slices.Concat(tinyTranslators, tinyEncoders) {
		entries, err := os.ReadDir(copyWithout(t, tiny(family)))
		check(t, err)
		for _, entry := range entries {
			var left []string
			if entry.Name() == recipeFile {
				left = vocabularyFiles
			}
			files = append(files, tinyFile{family, copyWithout(t, tiny(family), left...), entry.Name(), slices.Contains(tinyEncoders, family)})
		}
	}
	return files
}

// eachFile runs a subtest for each tiny file with one of these extensions.
func eachFile(t *testing.T, extensions string, visit func(t *testing.T, f tinyFile)) {
	for _, f := range tinyFiles(t) {
		if slices.Contains(strings.Fields(extensions), filepath.Ext(f.name)) {
			t.Run(f.family+"/"+f.name, func(t *testing.T) { visit(t, f) })
		}
	}
}

// wantOpenedOrNamed puts data in the file's place. Any refusal must say where the fault is.
func (f tinyFile) wantOpenedOrNamed(t *testing.T, data []byte, text string) {
	t.Helper()
	write(t, f.dir, f.name, data)
	if err := openAny(f.dir, f.isEncoder, text); err != nil && !strings.Contains(err.Error(), f.dir) && !strings.Contains(err.Error(), "cannot translate") {
		t.Errorf("the error names no file: %v", err)
	}
}

func TestCutOffFilesAreNamed(t *testing.T) {
	// A tiny .txt list is within what a model may round its size by.
	eachFile(t, ".json .model .spm", func(t *testing.T, f tinyFile) {
		data := read(t, f.dir, f.name)
		for _, size := range []int{0, 1, len(data) / 3, len(data) / 2, len(data) - 3} {
			write(t, f.dir, f.name, data[:size])
			wantError(t, openAny(f.dir, f.isEncoder, ""), f.name)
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
	eachFile(t, ".json .txt .model .spm", func(t *testing.T, f tinyFile) {
		data := read(t, f.dir, f.name)
		for range 25 {
			corrupt := slices.Clone(data)
			for range 1 + random.IntN(3) {
				corrupt[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
			f.wantOpenedOrNamed(t, corrupt, "The old\tbridge, 12 km² é桥")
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
	eachFile(t, ".json .txt", func(t *testing.T, f tinyFile) {
		want, data := ids(t, f.dir, f.isEncoder), read(t, f.dir, f.name)
		crlf := append(bytes.ReplaceAll(data, []byte("\n"), []byte(" \r\n")), "\r\n  \r\n"...)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
		check(t, err)
		for _, saved := range [][]byte{append([]byte("\uFEFF"), crlf...), utf16} {
			write(t, f.dir, f.name, saved)
			equal(t, f.name, ids(t, f.dir, f.isEncoder), want)
		}
	})
}
