// Package search finds translations with a model's decoder, choosing what Transformers'
// generate would.
package search

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"xinfotabs/internal/engine/model"
)

// Rules are a model's own settings for generation.
type Rules struct {
	Start     tokens `json:"decoder_start_token_id"`
	Begin     tokens `json:"bos_token_id"`
	End       tokens `json:"eos_token_id"`
	ForcedBOS tokens `json:"forced_bos_token_id"`
	// ForcedEnd acts only at the length limit.
	ForcedEnd tokens `json:"forced_eos_token_id"`

	BadWords      [][]int32 `json:"bad_words_ids"`
	Suppressed    []int32   `json:"suppress_tokens"`
	NoRepeatNGram int       `json:"no_repeat_ngram_size"`
	// MinLength counts the start token.
	MinLength    int `json:"min_length"`
	MinNewTokens int `json:"min_new_tokens"`
	// Renormalize shares the probability of banned tokens out among the rest.
	Renormalize bool `json:"renormalize_logits"`

	LengthPenalty float64 `json:"length_penalty"`
	// EarlyStopping is true, false or "never".
	EarlyStopping any `json:"early_stopping"`
}

// tokens is one id or a list of them.
type tokens []int32

func (t *tokens) UnmarshalJSON(data []byte) error {
	if data[0] != '[' && data[0] != 'n' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]int32)(t))
}

// ReadRules reads generation_config.json, or config.json where that is absent or names no tokens.
func ReadRules(dir string, vocabulary int) (*Rules, error) {
	older, r := Rules{LengthPenalty: 1}, Rules{LengthPenalty: 1}
	if err := model.ReadJSON(dir, "config.json", &older); err != nil {
		return nil, err
	}
	if err := model.ReadJSON(dir, "generation_config.json", &r); errors.Is(err, fs.ErrNotExist) {
		r = older
	} else if err != nil {
		return nil, err
	}
	r.Start, r.End = firstGiven(r.Start, older.Start, r.Begin, older.Begin), firstGiven(r.End, older.End)
	if len(r.Start) != 1 || len(r.End) == 0 {
		return nil, errors.New("config.json must give decoder_start_token_id and eos_token_id: correct it, or download it again")
	}
	for _, id := range slices.Concat(r.Start, r.End, r.ForcedBOS, r.ForcedEnd) {
		if id < 0 || int(id) >= vocabulary {
			return nil, fmt.Errorf("the model's config names token %d, but its vocabulary has %d: correct the config, or download it again", id, vocabulary)
		}
	}
	r.BadWords = slices.DeleteFunc(r.BadWords, func(word []int32) bool { return len(word) == 0 || len(word) == 1 && r.ends(word[0]) })
	if r.MinNewTokens > 0 {
		r.MinLength = r.MinNewTokens + 1
	}
	return &r, nil
}

func firstGiven(choices ...tokens) tokens {
	return choices[max(slices.IndexFunc(choices, func(t tokens) bool { return len(t) > 0 }), 0)]
}

func (r *Rules) ends(token int32) bool { return slices.Contains(r.End, token) }

// banned appends the tokens that may not follow those so far.
func (r *Rules) banned(dst, soFar []int32) []int32 {
	dst = append(dst, r.Suppressed...)
	if len(soFar) < r.MinLength {
		dst = append(dst, r.End...)
	}
	banLast := func(run []int32) {
		if lead := run[:len(run)-1]; len(lead) <= len(soFar) && slices.Equal(lead, soFar[len(soFar)-len(lead):]) {
			dst = append(dst, run[len(lead)])
		}
	}
	for _, word := range r.BadWords {
		banLast(word)
	}
	for i := 0; r.NoRepeatNGram > 0 && i+r.NoRepeatNGram <= len(soFar); i++ {
		banLast(soFar[i : i+r.NoRepeatNGram])
	}
	return dst
}

// rank is what finished translations of different lengths are compared by.
func (r *Rules) rank(logProb float32, length int) float32 {
	return logProb / float32(math.Pow(float64(length), r.LengthPenalty))
}

func descending(a, b float32) int { return cmp.Compare(b, a) }
