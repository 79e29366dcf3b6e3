package tokenizer

import (
	"fmt"
	"slices"

	"xinfotabs/langs"
)

// A Translation is the tokenizer of a translation model.
type Translation struct {
	source, target *pipeline
	end            int32
	controls       []int32 // the other special tokens that it may give
	// frame tells the model which pair is meant, or says why it cannot be told.
	frame func(from, to langs.Language) (frame, error)
}

// A frame is what goes around a text for one pair of languages.
type frame struct {
	prompt  string  // tokenized with the text
	lead    []int32 // before the text's pieces
	opening []int32 // forced on the decoder
}

// OpenTranslation reads the tokenizer in a model's folder.
func OpenTranslation(dir string) (*Translation, error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	var t *Translation
	switch f.config.ModelType {
	case "t5":
		t, err = openT5(f)
	case "marian":
		t, err = openMarian(f)
	case "m2m_100":
		t, err = openM2M100(f)
	case "mbart":
		t, err = openMBart(f)
	case "bart":
		t, err = openBart(f)
	default:
		err = fmt.Errorf("%s: model_type %q is not a translation model; use one of t5, marian, m2m_100, mbart or bart",
			f.path("config.json"), f.config.ModelType)
	}
	if err != nil {
		return nil, err
	}
	if t.end, err = t.source.vocab.control(f.settings.End.Content, "</s>"); err != nil {
		return nil, f.misfit(err)
	}
	return t, nil
}

// openBart serves any pair: BART has no way to be told one, so its fine-tuning decides.
func openBart(f *folder) (*Translation, error) {
	p, err := f.load(nil, byteLevelSource)
	if err != nil {
		return nil, err
	}
	start, err := p.vocab.control("<s>")
	if err != nil {
		return nil, f.misfit(err)
	}
	ids := []int32{start}
	return &Translation{source: p, target: p, controls: ids, frame: func(_, _ langs.Language) (frame, error) {
		return frame{lead: ids, opening: ids}, nil
	}}, nil
}

// Size gives, for each side, the highest id that the tokenizer can give, plus one.
func (t *Translation) Size() (source, target int) {
	return t.source.vocab.size(append([]int32{t.end}, t.controls...)...), t.target.vocab.size(slices.Clone(t.controls)...)
}

// Direction prepares a pair of languages. It refuses a language, script or region that the
// model cannot honour.
func (t *Translation) Direction(from, to langs.Language) (*Direction, error) {
	f, err := t.frame(from.AsSource(), to)
	if err != nil {
		return nil, fmt.Errorf("cannot translate %s (%s) to %s (%s): %w; choose another model or language", from.Name(), from, to.Name(), to, err)
	}
	return &Direction{t, f}, nil
}

// A Direction tokenizes for one pair of languages.
type Direction struct {
	translation *Translation
	frame       frame
}

// Source gives the encoder's whole input: the task's prompt or tags, the pieces and the end.
func (d *Direction) Source(text string) []int32 {
	ids := d.translation.source.appendIDs(slices.Clone(d.frame.lead), d.frame.prompt+text)
	return append(ids, d.translation.end)
}

// Opening gives what is forced after the decoder's start token: the target language, or BART's <s>.
func (d *Direction) Opening() []int32 { return slices.Clone(d.frame.opening) }

// Target gives the pieces of a translation, and nothing else.
func (d *Direction) Target(text string) []int32 { return d.translation.target.appendIDs(nil, text) }

// Text spells out the decoder's ids, leaving out special and unknown tokens.
func (d *Direction) Text(ids []int32) string { return d.translation.target.text(ids) }

// Piece gives an id as it reads, with its leading space, or "" for a special or unknown token.
// A piece of BART's may hold only some of a character's bytes.
func (d *Direction) Piece(id int32) (text string, unknown bool) {
	return d.translation.target.piece(id), id == d.translation.target.vocab.unknown
}
