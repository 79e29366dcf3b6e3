package tokenizer

import (
	"cmp"
	"fmt"
	"regexp"
	"unicode"
)

// A stage is a normalizer or a pre-tokenizer of tokenizer.json, with the settings of every type.
type stage struct {
	Type          string  `json:"type"`
	Normalizers   []stage `json:"normalizers"`
	PreTokenizers []stage `json:"pretokenizers"`

	CharMap        []byte                         `json:"precompiled_charsmap"`
	Pattern        struct{ Regex, String string } `json:"pattern"`
	Content        string                         `json:"content"`
	StripLeft      bool                           `json:"strip_left"`
	StripRight     bool                           `json:"strip_right"`
	Prepend        prependScheme                  `json:"prepend_scheme"`
	AddPrefixSpace *bool                          `json:"add_prefix_space"`
	Split          *bool                          `json:"split"`
	Lowercase      bool                           `json:"lowercase"`
	StripAccents   *bool                          `json:"strip_accents"`
	Ideographs     bool                           `json:"handle_chinese_chars"`
}

// rules are the steps before the segmenter.
type rules struct {
	normalize, split []step
	spelling         spelling
}

// rules builds the recipe's steps. As in Transformers, tokenizer_config.json has the last word.
func (r *recipe) rules(s settings) (rules, error) {
	var out rules
	for _, part := range []*stage{r.normalizer, r.preTokenizer} {
		if part == nil {
			continue
		}
		if err := out.add(*part, s); err != nil {
			return rules{}, err
		}
	}
	return out, nil
}

func (r *rules) add(part stage, s settings) error {
	switch part.Type {
	case "Sequence":
		for _, inner := range append(part.Normalizers, part.PreTokenizers...) {
			if err := r.add(inner, s); err != nil {
				return err
			}
		}
	case "Precompiled":
		if len(part.CharMap) == 0 {
			break
		}
		m, err := parseCharMap(part.CharMap)
		if err != nil {
			return err
		}
		r.normalize = append(r.normalize, m.byGrapheme)
	case "Replace":
		pattern, err := regexp.Compile(part.Pattern.Regex + regexp.QuoteMeta(part.Pattern.String))
		if err != nil {
			return err
		}
		r.normalize = append(r.normalize, replace(pattern, part.Content))
	case "Strip":
		r.normalize = append(r.normalize, strip(part.StripLeft, part.StripRight, unicode.IsSpace))
	case "BertNormalizer":
		r.normalize = append(r.normalize, s.bertNormalizer(part.Lowercase, part.StripAccents, part.Ideographs))
	case "BertPreTokenizer":
		r.split = append(r.split, splitSpaces, splitPunctuation)
	case "WhitespaceSplit":
		r.split = append(r.split, splitSpaces)
	case "Metaspace":
		prepend := cmp.Or(part.Prepend, prependAlways)
		if !valueOr(part.AddPrefixSpace, true) {
			prepend = prependNever
		}
		r.split = append(r.split, markSpaces(prepend))
		if valueOr(part.Split, true) {
			r.split = append(r.split, splitMarks)
		}
		r.spelling.keepFirstSpace = prepend == prependNever
	case "ByteLevel":
		r.split = append(r.split, splitBytes(valueOr(s.AddPrefixSpace, valueOr(part.AddPrefixSpace, false))))
		r.spelling = byteSpelling
	default:
		return fmt.Errorf("its step %q is not supported", part.Type)
	}
	return nil
}

// bertNormalizer takes what to do where the settings are silent.
func (s settings) bertNormalizer(lowercase bool, stripAccents *bool, splitIdeographs bool) step {
	n := bertNormalizer{lowercase: valueOr(s.Lowercase, lowercase), splitIdeographs: valueOr(s.SplitIdeographs, splitIdeographs)}
	n.stripAccents = valueOr(s.StripAccents, valueOr(stripAccents, n.lowercase))
	return n.normalize
}
