package tokenizer

import "fmt"

// load builds the pipeline of a family that Transformers runs on the tokenizers library.
// The vocabulary comes from the first of the sources that the folder has, as those are read
// much faster than tokenizer.json.
func (f *folder) load(languages []string, sources ...source) (*pipeline, error) {
	d, err := f.draft(append(sources, recipeSource))
	if err != nil {
		return nil, err
	}
	if !f.has(recipeFile) {
		return f.finish(d, languages)
	}
	path := f.path(recipeFile)
	if f.recipe, err = readRecipe(path); err != nil {
		return nil, err
	}
	if !f.recipe.agrees(d.vocab) {
		if d, err = draftRecipe(f, path); err != nil {
			return nil, err
		}
	}
	rules, err := f.recipe.rules(f.settings)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; use another model", path, err)
	}
	return f.finish(draft{vocab: d.vocab, segmenter: d.segmenter, rules: rules}, languages)
}

func (f *folder) draft(sources []source) (draft, error) {
	var names []string
	for _, s := range sources {
		if f.has(s.file) {
			return s.read(f, f.path(s.file))
		}
		names = append(names, s.file)
	}
	return draft{}, f.lacks(names...)
}

// loadNative builds the pipeline of a family that Transformers runs on SentencePiece itself,
// with ids from a JSON vocabulary.
func (f *folder) loadNative(modelFile string, vocab *vocabulary, languages []string) (*pipeline, error) {
	if err := f.need(modelFile); err != nil {
		return nil, err
	}
	s, err := readSentencePiece(f.path(modelFile), false)
	if err != nil {
		return nil, err
	}
	if s.byteFallback {
		return nil, fmt.Errorf("%s: byte fallback is not supported; use another model", f.path(modelFile))
	}
	if err := checkFit(s.vocab, vocab); err != nil {
		return nil, fmt.Errorf("%s: %w, so the model would give nonsense; use another model", f.path(modelFile), err)
	}
	d := draft{vocab: vocab, rules: rules{spelling: spelling{trim: true}}}
	d.rules.split, d.segmenter = s.native()
	p, err := f.finish(d, languages)
	if err != nil {
		return nil, err
	}
	p.renumber = true
	return p, nil
}

// checkFit refuses a vocabulary that was made for other pieces, as some published Marian
// models have. A sound one lacks well under one piece in a hundred.
func checkFit(model, vocab *vocabulary) error {
	const mostMissing = 0.2
	pieces, missing := 0, 0
	for id, piece := range model.pieces {
		if model.kinds[id] == ordinary {
			pieces++
			if vocab.id(piece) == none {
				missing++
			}
		}
	}
	if float64(missing) > mostMissing*float64(pieces) {
		return fmt.Errorf("the vocabulary does not fit it: %d of its %d pieces have no id", missing, pieces)
	}
	return nil
}

func (f *folder) finish(d draft, languages []string) (*pipeline, error) {
	tokens, err := f.addedTokens()
	if err != nil {
		return nil, err
	}
	words, err := f.declare(d.vocab, append(d.words, tokens...), languages)
	if err != nil {
		return nil, f.misfit(err)
	}
	if d.vocab.unknown, err = d.vocab.control(f.settings.Unknown.Content, "[UNK]", "<unk>"); err != nil {
		return nil, f.misfit(err)
	}
	p := &pipeline{steps: d.rules.withAdded(words), segmenter: d.segmenter, vocab: d.vocab, spelling: d.rules.spelling}
	p.spelling.cleanUp = f.settings.CleanUp
	return p, nil
}

func (f *folder) misfit(err error) error {
	return fmt.Errorf("%s: the tokenizer's files do not fit together (%w): take them all from one model", f.dir, err)
}
