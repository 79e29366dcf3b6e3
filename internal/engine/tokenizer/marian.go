package tokenizer

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/langs"
)

func openMarian(f *folder) (*Translation, error) {
	sourceVocab, err := f.readVocabulary("vocab.json")
	if err != nil {
		return nil, err
	}
	targetVocab := sourceVocab
	if valueOr(f.settings.SeparateVocabs, f.has("target_vocab.json")) {
		if targetVocab, err = f.readVocabulary("target_vocab.json"); err != nil {
			return nil, err
		}
	}
	source, err := f.loadNative("source.spm", sourceVocab, nil)
	if err != nil {
		return nil, err
	}
	if targetVocab != sourceVocab {
		f.settings.AddedTokens = nil // Their ids are the source vocabulary's.
	}
	target, err := f.loadNative("target.spm", targetVocab, nil)
	if err != nil {
		return nil, err
	}
	m := marian{source, sourceVocab.tags(marianTag), marianSide(f.settings.SourceLanguage), marianSide(f.settings.TargetLanguage)}
	return &Translation{source: source, target: target, frame: m.frame}, nil
}

// marian is what a Marian model's files tell of its languages.
type marian struct {
	reader         *pipeline
	tags           languageIDs
	source, target marianSide
}

func (m marian) frame(from, to langs.Language) (frame, error) {
	if m.source.excludes(from) {
		return frame{}, fmt.Errorf("the model translates only from %s", m.source)
	}
	// OPUS trains on all of a language's scripts that it has, and the vocabulary shows which.
	if m.source.languages() != nil && !from.Plain() && !m.reader.writes(from) {
		return frame{}, onlyPlain(from)
	}
	if len(m.tags) > 0 {
		tag, err := m.tags.find(langs.Marian, to)
		return frame{lead: []int32{tag}}, err
	}
	if m.target.excludes(to) {
		return frame{}, fmt.Errorf("the model translates only into %s", m.target)
	}
	if !to.Plain() {
		return frame{}, fmt.Errorf("the model has no tag that would hold it to the script or region of %s", to)
	}
	return frame{}, nil
}

// A marianSide is a source_lang or target_lang: a code (fr, zho), a list (cat+oci+spa),
// a group (zle, ROMANCE) or nothing.
type marianSide string

// languageGroups are the codes of ISO 639-5, and those of Serbo-Croatian, which OPUS uses as one.
var languageGroups = strings.Fields(`aav afa alg alv apa aqa aql art ath auf aus awd azc bad bai bat ber bnt btk
	cai cau cba ccn ccs cdc cdd cel cmc cpe cpf cpp crp csu cus day dmn dra egx esx euq fiu fox gem gme gmq gmw grk
	hmx hok hyx iir ijo inc ine ira iro itc jpx kar kdo khi kro map mkh mno mun myn nah nai ngf nic nub omq omv oto
	paa phi plf poz pqe pqw pra qwe roa sai sal sdv sem sgn sio sit sla smi son sqj ssa syd tai tbq trk tup tut tuw
	urj wak wen xgn xnd ypk zhx zle zls zlw znd hbs sh`)

// languages gives the side's languages, or nil if they cannot be told from its name.
func (s marianSide) languages() []langs.Language {
	var all []langs.Language
	for _, code := range strings.FieldsFunc(string(s), func(r rune) bool { return r == '+' || r == '_' }) {
		l, err := langs.Parse(code)
		if err != nil || slices.Contains(languageGroups, code) {
			return nil
		}
		all = append(all, l)
	}
	return all
}

func (s marianSide) excludes(l langs.Language) bool {
	known := s.languages()
	return known != nil && !slices.ContainsFunc(known, func(k langs.Language) bool { return sameLanguage(k, l) })
}

// sameLanguage ignores script and region. It goes by name, which synonyms such as nb and no share.
func sameLanguage(a, b langs.Language) bool { return a.Base().Name() == b.Base().Name() }
