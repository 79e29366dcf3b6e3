package export

import (
	"encoding/json"
	"io"
	"maps"
	"strings"

	"github.com/parquet-go/parquet-go"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/build/output"
	"xinfotabs/internal/build/report"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/lineup"
	"xinfotabs/internal/misuse"
)

// hub writes the Parquet files, the card and the manifest, without what tells of people or machines.
func (j *job) hub() (dataset.Files, error) {
	if strings.Trim(j.Licence, "abcdefghijklmnopqrstuvwxyz0123456789.-") != "" {
		return nil, misuse.Errorf("--licence %q is not an identifier of the hub's: give one such as apache-2.0, cc-by-4.0 or other", j.Licence)
	}
	if j.Licence == "" {
		j.say("the card states no licence: give the source dataset's with --licence, and its citation with --citation")
	}
	manifest, files := j.exportedManifest(), dataset.Files{}
	card := report.New(manifest)
	for _, language := range j.languages {
		language = published(language)
		card.Add(language)
		verdicts := output.Judge(language.Segments)
		for _, split := range language.Data.Splits {
			files[language.Tag+"/"+split.Name+".parquet"] = func(w io.Writer) error { return output.WriteSplit(w, language.Data, split, verdicts) }
		}
		files[language.Tag+"/segments.parquet"] = func(w io.Writer) error {
			return parquet.Write(w, withoutMachine(language.Segments), parquet.Compression(&parquet.Zstd))
		}
	}
	files["README.md"] = func(w io.Writer) error {
		return card.WriteCard(w, &report.Hub{Licence: j.Licence, Citation: j.Citation})
	}
	manifest.Models = publicPins(manifest)
	files[output.ManifestFile] = jsonFile(manifest)
	return files, nil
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

func withoutMachine(segments []output.Segment) []output.Segment {
	rows := make([]output.Segment, len(segments))
	for i, segment := range segments {
		segment.Machine = nil
		rows[i] = segment
	}
	return rows
}

// exportedManifest describes just what is exported. A signature is of use only to the store.
func (j *job) exportedManifest() output.Manifest {
	built := j.folder.Manifest
	manifest := output.NewManifest(built.Source)
	manifest.Premise = built.Premise
	manifest.Models = lineup.Pins{Languages: map[string]lineup.LanguagePins{}, Scorers: built.Models.Scorers, Entities: built.Models.Entities}
	for _, split := range j.languages[0].Data.Splits {
		described := built.Splits[split.Name]
		described.Examples, described.Tables = len(split.Examples), len(split.TableIDs())
		manifest.Splits[split.Name] = described
	}
	for _, language := range j.languages[1:] {
		own := built.Languages[language.Tag]
		manifest.Languages[language.Tag] = output.Language{Splits: language.Data.SplitNames(), Names: own.Names, Imported: own.Imported}
		manifest.Models.Languages[language.Tag] = built.Models.Languages[language.Tag]
	}
	return manifest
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
