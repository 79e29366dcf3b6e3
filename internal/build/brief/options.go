package brief

import (
	"fmt"
	"slices"

	"xinfotabs/internal/textfile"
	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
)

// Options are the user's say over names and terms.
type Options struct {
	// Glossary may be nil.
	Glossary *Glossary
	// Names is LocalNames, the default, or KeepNames.
	Names string
}

// Check refuses a glossary that would change nothing in any of the languages.
func (o Options) Check(to ...langs.Language) error {
	if o.Glossary != nil && !slices.ContainsFunc(to, o.Glossary.Covers) {
		return fmt.Errorf("%s has no column for %v: add one, headed by the language's tag", o.Glossary.Path, to)
	}
	return nil
}

// The ways with names: in the target's own script, or as the source has them.
const (
	LocalNames = "local"
	KeepNames  = "keep"
)

// A Glossary is the user's own.
type Glossary struct {
	*glossary.File
	Path, Text string
}

// ReadGlossary reads a user's file.
func ReadGlossary(path string) (*Glossary, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	file, err := glossary.Parse(path, text)
	if err != nil {
		return nil, err
	}
	return &Glossary{file, path, text}, nil
}
