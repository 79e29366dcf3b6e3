package tokenizer

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const recipeFile = "tokenizer.json"

// A recipe is the start of tokenizer.json. Models that share a SentencePiece file still
// treat spaces differently, and only this file tells how.
type recipe struct {
	addedTokens              []addedToken
	normalizer, preTokenizer *stage
	sample                   map[string]int32 // the first pieces of its vocabulary
}

const sampleSize = 1024

// readRecipe leaves out the bulk of the vocabulary, which comes last and is most of the file.
func readRecipe(path string) (*recipe, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r := &recipe{}
	if err := r.decode(json.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))); err != nil {
		return nil, damaged(path, err)
	}
	return r, nil
}

func (r *recipe) decode(decoder *json.Decoder) error {
	wanted := map[string]any{"added_tokens": &r.addedTokens, "normalizer": &r.normalizer, "pre_tokenizer": &r.preTokenizer}
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return errors.New("not a JSON object")
	}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if key == "model" && len(wanted) == 0 {
			return r.decodeSample(decoder)
		}
		if err := decoder.Decode(cmp.Or[any](wanted[key], new(json.RawMessage))); err != nil {
			return err
		}
		delete(wanted, key)
	}
	if _, err := decoder.Token(); err != nil || len(wanted) > 0 {
		return errors.New("not a whole tokenizer")
	}
	return nil
}

// decodeSample takes a list of pieces with their scores, or a map from pieces to ids.
func (r *recipe) decodeSample(decoder *json.Decoder) error {
	for token := json.Token(nil); token != "vocab"; {
		var err error
		if token, err = decoder.Token(); err != nil {
			return err
		}
	}
	opening, err := decoder.Token()
	r.sample = make(map[string]int32, sampleSize)
	for position := int32(0); err == nil && position < sampleSize && decoder.More(); position++ {
		piece, id := "", position
		if opening == json.Delim('[') {
			err = decoder.Decode(&[]any{&piece})
		} else {
			key, badKey := decoder.Token()
			piece, _ = key.(string)
			err = cmp.Or(badKey, decoder.Decode(&id))
		}
		r.sample[piece] = id
	}
	return err
}

// agrees tells whether a vocabulary from another file is the recipe's own. A tokenizer that was
// retrained or trimmed is often saved beside the file that it started from.
func (r *recipe) agrees(vocab *vocabulary) bool {
	differs := func(id int64, piece string) bool {
		return 0 <= id && id < int64(len(vocab.pieces)) && vocab.pieces[id] != piece
	}
	for piece, id := range r.sample {
		if differs(int64(id), piece) {
			return false
		}
	}
	for _, t := range r.addedTokens {
		if differs(t.ID, t.Content) {
			return false
		}
	}
	return len(r.sample) > 0
}
