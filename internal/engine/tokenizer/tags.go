package tokenizer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"xinfotabs/langs"
)

// A tagStyle is how a family writes a language code as a piece.
type tagStyle struct{ open, close string }

var (
	marianTag = tagStyle{">>", "<<"}
	madladTag = tagStyle{"<2", ">"}
	m2m100Tag = tagStyle{"__", "__"}
)

func (s tagStyle) code(piece string) (string, bool) {
	rest, opens := strings.CutPrefix(piece, s.open)
	code, closes := strings.CutSuffix(rest, s.close)
	return code, opens && closes && code != ""
}

func isTag(piece string) bool {
	if piece[0] != '<' && piece[0] != '>' {
		return false
	}
	_, marian := marianTag.code(piece)
	_, madlad := madladTag.code(piece)
	return marian || madlad
}

// tags gives the ids of the vocabulary's language tags, by code.
func (v *vocabulary) tags(style tagStyle) languageIDs {
	tags := languageIDs{}
	for id, piece := range v.pieces {
		if v.kinds[id] == ordinary {
			continue
		}
		if code, ok := style.code(piece); ok {
			tags[code] = int32(id)
		}
	}
	return tags
}

// languageIDs are a model's language tokens, by the family's code.
type languageIDs map[string]int32

// find gives the token for the best spelling of a language that the model has.
func (ids languageIDs) find(family langs.Family, l langs.Language) (int32, error) {
	for _, code := range l.Codes(family) {
		if id, ok := ids[code]; ok {
			return id, nil
		}
	}
	if !l.Plain() {
		if _, err := ids.find(family, l.Base()); err == nil {
			return none, onlyPlain(l)
		}
	}
	const mostListed = 100
	codes := slices.Sorted(maps.Keys(ids))
	if len(codes) > mostListed {
		codes = append(codes[:mostListed], fmt.Sprintf("and %d more", len(codes)-mostListed))
	}
	return none, fmt.Errorf("the model has no token for %s, only for %s", l, strings.Join(codes, ", "))
}

func onlyPlain(l langs.Language) error {
	return fmt.Errorf("the model knows %s, but cannot be held to the script or region of %s", l.Base(), l)
}
