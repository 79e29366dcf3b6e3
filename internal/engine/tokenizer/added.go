package tokenizer

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An addedToken is a token that a folder declares beside its vocabulary: a control token,
// or a word that was added for fine-tuning.
type addedToken struct {
	ID         int64  `json:"id"`
	Content    string `json:"content"`
	Special    bool   `json:"special"`
	Normalized bool   `json:"normalized"`
	WholeWord  bool   `json:"single_word"`
	StripLeft  bool   `json:"lstrip"`
	StripRight bool   `json:"rstrip"`
}

// UnmarshalJSON also takes a bare string, as older files have.
func (t *addedToken) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &t.Content)
	}
	type plain addedToken
	return json.Unmarshal(data, (*plain)(t))
}

// addedTokens gives the declared tokens, from the most telling file that has any.
func (f *folder) addedTokens() ([]addedToken, error) {
	if f.recipe != nil {
		return f.recipe.addedTokens, nil
	}
	var tokens []addedToken
	for _, id := range slices.Sorted(maps.Keys(f.settings.AddedTokens)) {
		if token := f.settings.AddedTokens[id]; token != nil {
			token.ID = id
			tokens = append(tokens, *token)
		}
	}
	if tokens != nil {
		return tokens, nil
	}
	var ids map[string]int64
	err := f.readJSON("added_tokens.json", &ids)
	for _, content := range slices.Sorted(maps.Keys(ids)) {
		tokens = append(tokens, addedToken{ID: ids[content], Content: content, Normalized: true})
	}
	return tokens, err
}

// usualSpecials are control tokens in every family, whether or not a folder says so.
var usualSpecials = []string{"<s>", "</s>", "<pad>", "<unk>", "<mask>", "[CLS]", "[SEP]", "[PAD]", "[UNK]", "[MASK]"}

// declare completes a vocabulary with the folder's tokens. Those of the family's language
// tokens that no file numbers follow the last piece. It returns the added words.
func (f *folder) declare(vocab *vocabulary, tokens []addedToken, languages []string) ([]addedToken, error) {
	pieces := len(vocab.pieces)
	for _, t := range tokens {
		k := added
		switch {
		case t.Special || strings.HasPrefix(t.Content, "<extra_id_"):
			k = special
		case t.ID >= 0 && t.ID < int64(pieces) && vocab.pieces[t.ID] != "":
			k = vocab.kinds[t.ID]
		}
		if err := vocab.put(t.ID, t.Content, k); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(languages, func(piece string) bool { return vocab.id(piece) != none }) {
		for i, piece := range languages {
			if err := vocab.put(int64(pieces+i), piece, special); err != nil {
				return nil, err
			}
		}
	}
	specials := slices.Concat(usualSpecials, languages)
	for _, t := range f.settings.ExtraSpecials {
		specials = append(specials, t.Content)
	}
	for _, piece := range specials {
		if id := vocab.id(piece); id != none {
			vocab.kinds[id] = special
		}
	}
	return slices.DeleteFunc(slices.Clone(tokens), func(t addedToken) bool {
		return vocab.kindOf(int32(t.ID)) != ordinary && vocab.kindOf(int32(t.ID)) != added || t.Content == ""
	}), nil
}

// withAdded puts the search for added words among the steps: before or after normalizing,
// as each word asks.
func (r rules) withAdded(words []addedToken) []step {
	raw, normalized := map[string]addedToken{}, map[string]addedToken{}
	for _, word := range words {
		if !word.Normalized {
			raw[word.Content] = word
			continue
		}
		run(r.normalize, word.Content, func(c chunk) { normalized[c.text] = word })
	}
	return slices.Concat(findAdded(raw), r.normalize, findAdded(normalized), r.split)
}

// findAdded gives a step that sets the words apart, or none if there are no words.
func findAdded(words map[string]addedToken) []step {
	if len(words) == 0 {
		return nil
	}
	forms := slices.SortedFunc(maps.Keys(words), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for i, form := range forms {
		forms[i] = regexp.QuoteMeta(strings.ToValidUTF8(form, "\uFFFD"))
	}
	pattern := regexp.MustCompile(strings.Join(forms, "|"))
	return []step{func(in chunk, next func(chunk)) {
		done := 0
		for _, m := range pattern.FindAllStringIndex(in.text, -1) {
			word, ok := words[in.text[m[0]:m[1]]]
			if !ok || m[0] < done || word.WholeWord && touchesWord(in.text[:m[0]], in.text[m[1]:]) {
				continue
			}
			strip(false, word.StripLeft, unicode.IsSpace)(in.slice(done, m[0]), next)
			out := newRewriter(len(word.Content))
			out.write(word.Content, in.origin(m[0], m[1]))
			found := out.chunk()
			found.isAdded = true
			next(found)
			if done = m[1]; word.StripRight {
				done = len(in.text) - len(strings.TrimLeftFunc(in.text[done:], unicode.IsSpace))
			}
		}
		next(in.slice(done, len(in.text)))
	}}
}

func touchesWord(before, after string) bool {
	left, _ := utf8.DecodeLastRuneInString(before)
	right, _ := utf8.DecodeRuneInString(after)
	word := []*unicode.RangeTable{unicode.L, unicode.M, unicode.Nd, unicode.Pc}
	return unicode.In(left, word...) || unicode.In(right, word...)
}
