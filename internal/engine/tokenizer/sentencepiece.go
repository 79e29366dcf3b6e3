package tokenizer

import (
	"errors"
	"fmt"
	"math"
	"os"
)

// Field numbers and values of sentencepiece_model.proto.
const (
	modelPiece, modelTrainer, modelNormalizer                 = 1, 2, 3
	pieceText, pieceScore, pieceType                          = 1, 2, 3
	trainerModelType, trainerSpaceAsSuffix, trainerByteBackup = 3, 24, 35
	normalizerCharMap, normalizerPrefix, normalizerSqueeze    = 2, 3, 4

	unigramType, bpeType                     = 1, 2
	normalPiece, unknownPiece, controlPiece  = 1, 2, 3
	userDefinedPiece, unusedPiece, bytePiece = 4, 5, 6
)

// A sentencePiece is the content of a SentencePiece model file.
type sentencePiece struct {
	vocab  *vocabulary
	scores []float64
	// userDefined are the pieces that are always kept whole.
	userDefined []string
	charMap     *charMap // nil if text is not normalized
	modelType   uint64

	addPrefix, squeeze, spaceAsSuffix, byteFallback bool
}

// fairseqOpening takes the place of SentencePiece's own <unk>, <s> and </s> in the models
// that were trained with fairseq, which moves every other piece up by one.
var fairseqOpening = []string{"<s>", "<pad>", "</s>", "<unk>"}

func readSentencePiece(path string, fairseq bool) (*sentencePiece, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := parseSentencePiece(data, fairseq)
	if err != nil {
		return nil, damaged(path, err)
	}
	if s.modelType != unigramType && s.modelType != bpeType || s.spaceAsSuffix {
		return nil, fmt.Errorf("%s: only unigram and BPE models that mark the starts of words are supported; use another model", path)
	}
	return s, nil
}

func parseSentencePiece(data []byte, fairseq bool) (*sentencePiece, error) {
	var count [modelNormalizer + 1]int
	err := eachField(data, func(f field) error {
		if f.number <= modelNormalizer {
			count[f.number]++
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("not a whole SentencePiece model: %w", err)
	}
	// The settings come after the pieces, so a file that was cut between two fields lacks them.
	if count[modelPiece] < len(fairseqOpening) || count[modelPiece] > maxPieces || count[modelTrainer] == 0 || count[modelNormalizer] == 0 {
		return nil, errors.New("not a whole SentencePiece model")
	}
	const spare = 256 // for language codes and added tokens
	room := count[modelPiece] + spare
	list := pieceList{texts: make([]string, 0, room), kinds: make([]kind, 0, room), scores: make([]float64, 0, room)}
	skip := 0
	if fairseq {
		for _, piece := range fairseqOpening {
			list.add(piece, special, 0)
		}
		skip = len(fairseqOpening) - 1
	}
	s := &sentencePiece{modelType: unigramType, addPrefix: true, squeeze: true}
	err = eachField(data, func(f field) error {
		switch f.number {
		case modelPiece:
			if skip--; skip < 0 {
				return list.read(f.bytes)
			}
		case modelTrainer:
			return eachField(f.bytes, s.readTrainerField)
		case modelNormalizer:
			return eachField(f.bytes, s.readNormalizerField)
		}
		return nil
	})
	s.vocab, s.scores, s.userDefined = listedVocabulary(list.texts, list.kinds), list.scores, list.userDefined
	return s, err
}

// A pieceList is the pieces of a file, as far as it has been read.
type pieceList struct {
	texts, userDefined []string
	kinds              []kind
	scores             []float64
	arena              arena
}

func (l *pieceList) add(text string, k kind, score float32) {
	l.texts, l.kinds, l.scores = append(l.texts, text), append(l.kinds, k), append(l.scores, float64(score))
}

func (l *pieceList) read(message []byte) error {
	text, score, k := "", float32(0), ordinary
	err := eachField(message, func(f field) error {
		switch f.number {
		case pieceText:
			text = l.arena.copy(f.bytes)
		case pieceScore:
			score = math.Float32frombits(uint32(f.bits))
		case pieceType:
			switch f.bits {
			case unknownPiece, controlPiece:
				k = special
			case unusedPiece, bytePiece:
				k = reserved
			case userDefinedPiece:
				l.userDefined = append(l.userDefined, text)
			}
		}
		return nil
	})
	l.add(text, k, score)
	return err
}

func (s *sentencePiece) readTrainerField(f field) error {
	switch f.number {
	case trainerModelType:
		s.modelType = f.bits
	case trainerSpaceAsSuffix:
		s.spaceAsSuffix = f.bits != 0
	case trainerByteBackup:
		s.byteFallback = f.bits != 0
	}
	return nil
}

func (s *sentencePiece) readNormalizerField(f field) (err error) {
	switch {
	case f.number == normalizerCharMap && len(f.bytes) > 0:
		s.charMap, err = parseCharMap(f.bytes)
	case f.number == normalizerPrefix:
		s.addPrefix = f.bits != 0
	case f.number == normalizerSqueeze:
		s.squeeze = f.bits != 0
	}
	return err
}
