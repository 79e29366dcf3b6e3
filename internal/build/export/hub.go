package export

import (
	"encoding/json"
	"io"
	"maps"
	"strings"
	"sync"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/report"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/dataset/splitfile"
	"xinfotabs/internal/lineup"
)

// hub writes the Parquet files, the card and the manifest, without what tells of people or machines.
func (j *job) hub() format {
	if j.Licence == "" {
		j.say("the card states no licence: give the source dataset's with --licence, and its citation with --citation")
	}
	built, manifest := j.folder.Manifest, output.NewManifest(j.folder.Manifest.Source)
	manifest.Premise = built.Premise
	manifest.Models = lineup.Pins{Languages: map[string]lineup.LanguagePins{}, Scorers: built.Models.Scorers, Entities: built.Models.Entities}
	card := report.New(manifest) // It shares the maps, which describe fills.
	var describing sync.Mutex
	return format{
		language: func(language corrections.Language) (dataset.Files, error) {
			describing.Lock()
			describe(manifest, built, language)
			describing.Unlock()
			language = published(language)
			card.Add(language)
			return parquetFiles(language), nil
		},
		rest: func() (dataset.Files, error) {
			manifest.Models = publicPins(manifest)
			return dataset.Files{
				"README.md": func(w io.Writer) error {
					return card.WriteCard(w, &report.Hub{Licence: j.Licence, Citation: j.Citation})
				},
				output.ManifestFile: jsonFile(manifest),
			}, nil
		},
	}
}

func parquetFiles(language corrections.Language) dataset.Files {
	files, verdicts := dataset.Files{}, output.Judge(language.Segments)
	for _, split := range language.Data.Splits {
		files[language.Tag+"/"+split.Name+".parquet"] = func(w io.Writer) error { return splitfile.Write(w, language.Data, split, verdicts.Of) }
	}
	for i := range language.Segments {
		language.Segments[i].Machine = nil
	}
	files[language.Tag+"/segments.parquet"] = func(w io.Writer) error { return output.EncodeSegments(w, language.Segments) }
	return files
}

func jsonFile(value any) func(io.Writer) error {
	return func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	}
}

// published keeps the segments that are exported, and counts them.
func published(language corrections.Language) corrections.Language {
	language.Segments = segmentsOf(language.Data, language.Segments)
	language.Progress = corrections.Progress{Excluded: language.Progress.Excluded}
	for i := range language.Segments {
		segment := &language.Segments[i]
		language.Progress.Count(segment, 1)
		if segment.Model != nil {
			segment.Model = new(report.PublicName(lineup.Pin{Model: *segment.Model}))
		}
		if segment.Machine != nil {
			segment.Reasons = nil // They may quote what reviewers wrote.
		}
	}
	return language
}

// describe adds to a manifest just what is exported of a language. A signature is of use only to the store.
func describe(manifest, built output.Manifest, language corrections.Language) {
	if own, translated := built.Languages[language.Tag]; translated {
		manifest.Languages[language.Tag] = output.Language{Splits: language.Data.SplitNames(), Names: own.Names, Imported: own.Imported}
		manifest.Models.Languages[language.Tag] = built.Models.Languages[language.Tag]
		return
	}
	for _, split := range language.Data.Splits {
		described := built.Splits[split.Name]
		described.Examples, described.Tables = len(split.Examples), len(split.TableIDs())
		manifest.Splits[split.Name] = described
	}
}

func publicPins(manifest output.Manifest) lineup.Pins {
	public := func(pin lineup.Pin) lineup.Pin {
		kind, _, _ := strings.Cut(pin.Backend, "=")
		return lineup.Pin{
			Model: report.PublicName(lineup.Pin{Model: pin.Model}), Backend: kind,
			Revision: pin.Revision, Precision: pin.Precision, Beam: pin.Beam, MaxTokens: pin.MaxTokens,
		}
	}
	pins := lineup.Pins{Languages: map[string]lineup.LanguagePins{}, Scorers: maps.Clone(manifest.Models.Scorers), Entities: public(manifest.Models.Entities)}
	for tag, own := range manifest.Models.Languages {
		pins.Languages[tag] = lineup.LanguagePins{Tables: public(own.Tables), Hypotheses: public(own.Hypotheses), Back: public(own.Back), Next: public(own.Next)}
	}
	for name, pin := range pins.Scorers {
		pins.Scorers[name] = public(pin)
	}
	return pins
}
