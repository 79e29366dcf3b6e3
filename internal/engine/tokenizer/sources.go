package tokenizer

import (
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/textfile"
)

// A draft is a pipeline as a vocabulary file gives it, before the folder's other files have their say.
type draft struct {
	vocab     *vocabulary
	segmenter segmenter
	rules     rules        // for a folder without tokenizer.json
	words     []addedToken // likewise
}

// A source is a file that may hold a model's vocabulary.
type source struct {
	file string
	read func(f *folder, path string) (draft, error)
}

var (
	t5Source        = source{"spiece.model", func(_ *folder, path string) (draft, error) { return draftSentencePiece(path, false) }}
	fairseqSource   = source{"sentencepiece.bpe.model", func(_ *folder, path string) (draft, error) { return draftSentencePiece(path, true) }}
	wordPieceSource = source{"vocab.txt", draftWordPiece}
	byteLevelSource = source{"merges.txt", draftByteLevel}
	recipeSource    = source{recipeFile, draftRecipe}
)

func draftSentencePiece(path string, fairseq bool) (draft, error) {
	s, err := readSentencePiece(path, fairseq)
	if err != nil {
		return draft{}, err
	}
	d := draft{vocab: s.vocab}
	d.rules, d.segmenter = s.converted()
	for _, piece := range s.userDefined {
		if id := s.vocab.id(piece); id != none {
			d.words = append(d.words, addedToken{ID: int64(id), Content: piece})
		}
	}
	return d, nil
}

// listed gives the lines of a list. No piece holds a space, so any at the ends are an editor's.
func listed(text string) []string {
	lines := textfile.Lines(strings.TrimRight(text, " \t\n"))
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return lines
}

// spareRows is how far a model's size may be rounded up beyond its vocabulary's.
const spareRows = 128

func draftWordPiece(f *folder, path string) (draft, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return draft{}, err
	}
	lines := listed(text)
	if !strings.HasSuffix(text, "\n") && len(lines)+spareRows < f.config.VocabSize {
		return draft{}, damaged(path, fmt.Errorf("it ends after %d of %d pieces", len(lines), f.config.VocabSize))
	}
	vocab := listedVocabulary(lines, slices.Repeat([]kind{ordinary}, len(lines)))
	return draft{vocab: vocab, segmenter: wordPiece{vocab}, rules: rules{
		normalize: []step{f.settings.bertNormalizer(!isCased(vocab), nil, true)},
		split:     []step{splitSpaces, splitPunctuation},
	}}, nil
}

func draftByteLevel(f *folder, path string) (draft, error) {
	vocab, err := f.readVocabulary("vocab.json")
	if err != nil {
		return draft{}, err
	}
	text, err := textfile.Read(path)
	if err != nil {
		return draft{}, err
	}
	merges := listed(text)
	if len(merges) > 0 && strings.HasPrefix(merges[0], "#version") {
		merges = merges[1:]
	}
	// Apart from the bytes and a few control tokens, each piece is made by a merge.
	if len(merges)+len(byteLetters)+spareRows < len(vocab.pieces) {
		return draft{}, damaged(path, fmt.Errorf("it has %d merges for %d pieces", len(merges), len(vocab.pieces)))
	}
	segmenter, err := newListedBPE(vocab, merges)
	if err != nil {
		return draft{}, damaged(path, err)
	}
	return draft{vocab: vocab, segmenter: segmenter, rules: rules{
		split: []step{splitBytes(valueOr(f.settings.AddPrefixSpace, false))}, spelling: byteSpelling,
	}}, nil
}
