package export

import (
	"encoding/xml"
	"io"
	"slices"
	"strconv"
	"strings"

	"xinfotabs/internal/build/corrections"
	"xinfotabs/internal/dataset"
	"xinfotabs/internal/records"
)

// The elements of TMX 1.4b. The header's attributes are those that it requires.
type (
	memory struct {
		XMLName xml.Name `xml:"tmx"`
		Version string   `xml:"version,attr"`
		Header  header   `xml:"header"`
		Body    body     `xml:"body"`
	}
	header struct {
		Tool        string `xml:"creationtool,attr"`
		ToolVersion string `xml:"creationtoolversion,attr"`
		SegmentType string `xml:"segtype,attr"`
		Origin      string `xml:"o-tmf,attr"`
		AdminLang   string `xml:"adminlang,attr"`
		SourceLang  string `xml:"srclang,attr"`
		DataType    string `xml:"datatype,attr"`
	}
	body struct {
		Units []unit `xml:"tu"`
	}
	unit struct {
		ID         string     `xml:"tuid,attr"`
		Properties []property `xml:"prop"`
		Variants   [2]variant `xml:"tuv"`
	}
	property struct {
		Type  string `xml:"type,attr"`
		Value string `xml:",chardata"`
	}
	variant struct {
		Lang string `xml:"xml:lang,attr"`
		Text string `xml:"seg"`
	}
)

// memories writes a translation memory for each language.
func (j *job) memories() format {
	if j.oneFile() == "" {
		return format{language: func(language corrections.Language) (dataset.Files, error) {
			if j.index(language) == 0 {
				return nil, nil
			}
			return dataset.Files{language.Tag + ".tmx": j.memory(j.units(language))}, nil
		}}
	}
	units := make([][]unit, len(j.tags))
	return format{
		language: func(language corrections.Language) (dataset.Files, error) {
			if at := j.index(language); at > 0 {
				units[at] = j.units(language)
			}
			return nil, nil
		},
		rest: func() (dataset.Files, error) {
			return dataset.Files{j.oneFile(): j.memory(slices.Concat(units...))}, nil
		},
	}
}

func (j *job) memory(units []unit) func(io.Writer) error {
	return func(w io.Writer) error {
		if _, err := io.WriteString(w, xml.Header); err != nil {
			return err
		}
		encoder := xml.NewEncoder(w)
		encoder.Indent("", "  ")
		return encoder.Encode(memory{Version: "1.4", Body: body{units}, Header: header{"xinfotabs", "1", "phrase", "xinfotabs", "en", j.tags[0], "plaintext"}})
	}
}

// units gives each pair of texts once. It leaves out a pair that is known to be no translation, as a memory would offer it as one.
func (j *job) units(language corrections.Language) (units []unit) {
	seen, left := map[[2]variant]bool{}, 0
	for _, s := range segmentsOf(language.Data, language.Segments) {
		pair := [2]variant{{j.tags[0], strings.TrimSpace(s.Source)}, {language.Tag, strings.TrimSpace(s.Translation)}}
		if pair[0].Text == "" || seen[pair] {
			continue
		}
		if s.Untranslated() || pair[1].Text == "" || slices.Contains(s.Flags, corrections.Outdated) || !records.FitsXML(pair[0].Text+pair[1].Text) {
			left++
			continue
		}
		seen[pair] = true
		properties := []property{{"x-kind", string(s.Kind)}}
		if s.Risk != nil {
			properties = append(properties, property{"x-risk", strconv.FormatFloat(*s.Risk, 'f', 3, 64)})
		}
		if s.Review != "" {
			properties = append(properties, property{"x-review", s.Review})
		}
		units = append(units, unit{s.ID, properties, pair})
	}
	if left > 0 {
		j.say("%s: segments left out as untranslated, outdated or holding control characters: %d", language.Tag, left)
	}
	return units
}
