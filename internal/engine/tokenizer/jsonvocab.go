package tokenizer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"xinfotabs/internal/textfile"
)

// readLargeJSON reads a file without building a tree of it, which is several times faster.
func readLargeJSON(path string) (gjson.Result, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return gjson.Result{}, err
	}
	if !gjson.Valid(text) {
		return gjson.Result{}, damaged(path, errors.New("not whole, valid JSON"))
	}
	return gjson.Parse(text), nil
}

func (f *folder) readVocabulary(name string) (*vocabulary, error) {
	if err := f.need(name); err != nil {
		return nil, err
	}
	ids, err := readLargeJSON(f.path(name))
	if err != nil {
		return nil, err
	}
	vocab, err := parseVocabulary(ids)
	if err != nil {
		return nil, damaged(f.path(name), err)
	}
	return vocab, nil
}

func parseVocabulary(ids gjson.Result) (vocab *vocabulary, err error) {
	if !ids.IsObject() {
		return nil, errors.New("it does not map pieces to ids")
	}
	vocab = newVocabulary(strings.Count(ids.Raw, ":"))
	ids.ForEach(func(piece, id gjson.Result) bool {
		if id.Type != gjson.Number {
			err = fmt.Errorf("the id of %q is not a number", piece.Str)
		} else {
			err = vocab.put(id.Int(), piece.Str, ordinary)
		}
		return err == nil
	})
	return vocab, err
}

func draftRecipe(_ *folder, path string) (draft, error) {
	file, err := readLargeJSON(path)
	if err != nil {
		return draft{}, err
	}
	model := file.Get("model").Map()
	mark := model["continuing_subword_prefix"].Str
	if model["byte_fallback"].Bool() || model["ignore_merges"].Bool() || model["end_of_word_suffix"].Str != "" ||
		mark != "" && (mark != continuationMark || model["merges"].Exists()) {
		return draft{}, fmt.Errorf("%s: only plain Unigram, BPE and WordPiece are supported; use another model", path)
	}
	d, err := parseRecipeModel(model)
	if err != nil {
		return draft{}, damaged(path, err)
	}
	return d, nil
}

// parseRecipeModel goes by the model's fields, as older files do not name its type.
func parseRecipeModel(model map[string]gjson.Result) (d draft, err error) {
	if model["vocab"].IsArray() {
		var pieces []string
		var scores []float64
		model["vocab"].ForEach(func(_, entry gjson.Result) bool {
			pieces, scores = append(pieces, entry.Get("0").Str), append(scores, entry.Get("1").Num)
			return true
		})
		if len(scores) == 0 {
			return d, errors.New("its vocabulary is empty")
		}
		d.vocab = listedVocabulary(pieces, slices.Repeat([]kind{ordinary}, len(pieces)))
		d.segmenter = newUnigram[float64](d.vocab, scores)
		return d, nil
	}
	if d.vocab, err = parseVocabulary(model["vocab"]); err != nil {
		return d, err
	}
	if !model["merges"].Exists() {
		d.segmenter = wordPiece{d.vocab}
		return d, nil
	}
	var merges []string
	model["merges"].ForEach(func(_, merge gjson.Result) bool {
		if merge.IsArray() {
			merge.Str = merge.Get("0").Str + " " + merge.Get("1").Str
		}
		merges = append(merges, merge.Str)
		return true
	})
	d.segmenter, err = newListedBPE(d.vocab, merges)
	return d, err
}
