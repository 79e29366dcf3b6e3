// Package lineup decides which model or server does each job, from flags, a config file,
// a preset, earlier pins and the ranked lists, and gets them ready.
//
// Choose downloads no weights, so it serves a dry run. Prepare then downloads and checks all
// that was chosen. A model is in memory only from its first use until its Close, and may be
// used again after that.
package lineup

import (
	"xinfotabs/internal/progress"
	"xinfotabs/langs"
	"xinfotabs/quality"
	"xinfotabs/translate"
	"xinfotabs/translate/server"
)

// Needs says what a command will do.
type Needs struct {
	From langs.Language
	To   []langs.Language
	// Translate asks for forward translators.
	Translate bool
	// OneModel leaves out any second translator for hypotheses.
	OneModel bool
	// Entities asks for the entity tagger.
	Entities bool
	// Scores are names from quality.Names, as ParseScores gives them.
	Scores []string
	// Optional leaves out a score whose model cannot be had, with a note, instead of failing.
	// A missing model back into the source's language is never an error.
	Optional bool
	// Pins are an earlier run's choices. They hold unless Options names another or has Repin.
	Pins Pins
}

// A Lineup is all that was chosen for a run.
type Lineup struct {
	// Languages are in the order of Needs.To, without repeats.
	Languages []*Language
	// Scorers serve every language. Likelihood is not among them: see Translator.Forcer.
	// Nor is paraphrase, if no language has a Back.
	Scorers []*Scorer
	// Tagger finds named entities. It is nil if it was not needed, was turned off or does not know the source's language.
	Tagger *Model
	// Notes tell of refused models and scores left out. Choose has printed each once already;
	// they belong in the closing summary too.
	Notes []string

	earlier  Pins
	untagged bool
	budget   *translate.Budget
	// limits holds the options that all servers share.
	limits  server.Options
	workers Workers
	checks  []check
	shelf   *shelf
	display *progress.Display
}

// A Language holds the translators of one target language.
type Language struct {
	To langs.Language
	// Tables and Hypotheses are the same pointer unless their models differ. They are nil
	// if neither translation nor likelihood was needed, or optional likelihood has no model.
	Tables, Hypotheses *Translator
	// Back translates into the source's language, for the paraphrase score. If it is nil
	// though that score was asked for, NoBack says why.
	Back   *Translator
	NoBack string

	// Err is set by Prepare if a translator is a server that cannot be used. The language
	// must then be left out, as its translators may have no Backend.
	Err error

	// ranked is set if nobody named the translator, so that another may stand in for it.
	ranked, sought bool
	next           *Translator
	nextPin        Pin
}

// A Model is what translators, scorers and the tagger have in common.
type Model struct {
	Pin Pin
	// Size is the bytes of its files, and Download how many of them Prepare has to fetch.
	Size, Download int64
	// Memory is roughly how many bytes the model takes while loaded, and 0 for a server.
	// Translators with the same Pin.Model and precision share one copy.
	Memory int64
	// Remote is set by Prepare if workers run the model.
	Remote bool
}

// A Translator is one direction of a model or a server.
type Translator struct {
	// Backend is set by Prepare.
	translate.Backend
	Model
	// Search belongs in every request.
	Search translate.Search

	from, to langs.Language
	keyEnv   string
	meter    *translate.Meter
	// tentative is set for a way back that nobody named, and that its server may lack.
	tentative bool
}

// A Scorer is one score with its model.
type Scorer struct {
	// Scorer is set by Prepare.
	quality.Scorer
	Model
	// Column is the score's name, known before Prepare.
	Column string
	// BatchSize is the samples that fill one call to a server, and Concurrency the most calls at once.
	// Prepare sets them, but not for the engine.
	BatchSize, Concurrency int
}
