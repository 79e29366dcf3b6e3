package tokenizer

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"xinfotabs/langs"
)

// Each family's language codes, in the order of their ids. The published tokenizer files
// need not list them.
var (
	//go:embed data/m2m100.txt
	m2m100Codes string
	//go:embed data/nllb.txt
	nllbCodes string
	//go:embed data/mbart50.txt
	mbart50Codes string
)

// openM2M100 also opens NLLB, which has the same architecture but no vocab.json.
func openM2M100(f *folder) (*Translation, error) {
	class := f.class()
	if class == "NllbTokenizer" || class != "M2M100Tokenizer" && !f.has("vocab.json") {
		// With M2M100's vocab.json lost, its pieces would silently get NLLB's ids.
		if class == "" && f.config.VocabSize == m2m100Size {
			return nil, f.lacks("vocab.json")
		}
		return openNLLB(f)
	}
	if codes := f.settings.LanguageCodes; codes != "" && codes != "m2m100" {
		return nil, fmt.Errorf("%s: language_codes %q is not supported; use an M2M100 model", f.path("tokenizer_config.json"), codes)
	}
	vocab, err := f.readVocabulary("vocab.json")
	if err != nil {
		return nil, err
	}
	var tokens []string
	for code := range strings.FieldsSeq(m2m100Codes) {
		tokens = append(tokens, m2m100Tag.open+code+m2m100Tag.close)
	}
	p, err := f.loadNative("sentencepiece.bpe.model", vocab, tokens)
	if err != nil {
		return nil, err
	}
	return multilingual(p, langs.M2M100, vocab.tags(m2m100Tag)), nil
}

// m2m100Size is the vocab_size of every published M2M100.
const m2m100Size = 128112

func openNLLB(f *folder) (*Translation, error) {
	if f.settings.LanguageLast {
		return nil, fmt.Errorf("%s: legacy_behaviour, which puts the language last, is not supported; use a model that was trained without it",
			f.path("tokenizer_config.json"))
	}
	return openFairseq(f, langs.NLLB, nllbCodes)
}

func openMBart(f *folder) (*Translation, error) {
	const mbart25Size = 250027
	// The class alone does not tell, as it is also what Transformers assumes for any mBART.
	if f.config.VocabSize == mbart25Size || f.class() == "MBartTokenizer" && f.config.VocabSize < mbart25Size {
		return nil, fmt.Errorf("%s is an mBART-25 model, which frames its text differently and is not supported; use mBART-50", f.dir)
	}
	return openFairseq(f, langs.MBart50, mbart50Codes)
}

// fairseqCode is the form of NLLB's and mBART's codes, by which a fine-tuned model's own are known.
var fairseqCode = regexp.MustCompile(`^[a-z]{2,3}_[A-Z][A-Za-z]{1,3}$`)

func openFairseq(f *folder, family langs.Family, codes string) (*Translation, error) {
	p, err := f.load(strings.Fields(codes), fairseqSource)
	if err != nil {
		return nil, err
	}
	ids := p.vocab.tags(tagStyle{})
	maps.DeleteFunc(ids, func(code string, _ int32) bool { return !fairseqCode.MatchString(code) })
	return multilingual(p, family, ids), nil
}

// multilingual starts the encoder with the source's language and the decoder with the target's.
func multilingual(p *pipeline, family langs.Family, ids languageIDs) *Translation {
	return &Translation{source: p, target: p, controls: slices.Collect(maps.Values(ids)), frame: func(from, to langs.Language) (frame, error) {
		source, err := ids.find(family, from)
		if err != nil {
			return frame{}, err
		}
		target, err := ids.find(family, to)
		return frame{lead: []int32{source}, opening: []int32{target}}, err
	}}
}
