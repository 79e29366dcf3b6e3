package tokenizer

import "unicode"

// native is the model as SentencePiece itself runs it, which Transformers does for
// Marian and M2M100.
func (s *sentencePiece) native() (steps []step, _ segmenter) {
	if s.charMap != nil {
		steps = append(steps, s.charMap.byLongestRule)
	}
	if s.squeeze {
		steps = append(steps, strip(true, false, func(r rune) bool { return r == ' ' }), replace(spaceRuns, " "))
	}
	prepend := prependNever
	if s.addPrefix {
		prepend = prependRegardless
	}
	steps = append(steps, markSpaces(prepend), strip(false, s.squeeze, func(r rune) bool { return r == '▁' }))
	if s.modelType == bpeType {
		return steps, newScoredBPE(s.vocab, s.scores)
	}
	return steps, newUnigram[float32](s.vocab, s.scores)
}

// converted is the model as Transformers converts it for the tokenizers library.
func (s *sentencePiece) converted() (r rules, _ segmenter) {
	if s.charMap != nil {
		r.normalize = append(r.normalize, s.charMap.byGrapheme)
	}
	r.normalize = append(r.normalize, strip(false, true, unicode.IsSpace), replace(spaceRuns, spaceMark))
	r.split = []step{markSpaces(prependAlways), splitMarks}
	if s.modelType == bpeType {
		return r, newScoredBPE(s.vocab, s.scores)
	}
	return r, newUnigram[float64](s.vocab, s.scores)
}
