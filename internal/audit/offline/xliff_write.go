package offline

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/stream"
)

// The gaps take only languages' tags, which need no escapes.
const (
	xliffStart = xml.Header + `<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">` + "\n"
	fileStart  = `<file original="%[2]s/segments.parquet" source-language="%[1]s" target-language="%[2]s" datatype="plaintext"><body>` + "\n"
	fileEnd    = "</body></file>\n"
	xliffEnd   = "</xliff>\n"
)

// unitsAtOnce is how many units one core encodes before they are written.
const unitsAtOnce = 1024

// writeXLIFF has a file for each language.
func writeXLIFF(w io.Writer, units []Unit) (err error) {
	byLanguage := map[string][]*Unit{}
	for i, u := range units {
		byLanguage[u.Lang] = append(byLanguage[u.Lang], &units[i])
	}
	parts := stream.New().WithMaxGoroutines(runtime.GOMAXPROCS(0))
	write := func(encode func() ([]byte, error)) {
		parts.Go(func() stream.Callback {
			part, failure := encode()
			return func() {
				if err = cmp.Or(err, failure); err == nil {
					_, err = w.Write(part)
				}
			}
		})
	}
	writeText := func(text string) { write(func() ([]byte, error) { return []byte(text), nil }) }
	writeText(xliffStart)
	for _, tag := range slices.Sorted(maps.Keys(byLanguage)) {
		writeText(fmt.Sprintf(fileStart, byLanguage[tag][0].From, tag))
		for some := range slices.Chunk(byLanguage[tag], unitsAtOnce) {
			write(func() ([]byte, error) { return encodeUnits(some) })
		}
		writeText(fileEnd)
	}
	writeText(xliffEnd)
	parts.Wait()
	return err
}

func encodeUnits(units []*Unit) ([]byte, error) {
	elements := make([]transUnit, len(units))
	for i, u := range units {
		about := []string{fmt.Sprintf("%s%s in %s, risk %.2f", ownNoteStart, u.Kind, u.Context, u.Risk)}
		if u.Label != "" {
			about[0] += ", label " + u.Label
		}
		if u.BackTranslation != "" {
			about = append(about, "translated back: "+u.BackTranslation)
		}
		elements[i] = transUnit{
			ID: strings.Join([]string{u.Lang, u.stamp(), u.ID}, "|"), Name: u.ID, Space: "preserve",
			Source: text{Text: storable(u.Source)}, Target: &text{"needs-review-translation", storable(u.Translation)},
			Notes: []note{{ownNote, storable(strings.Join(append(about, u.Reasons...), "\n"))}},
		}
	}
	encoded, err := xml.MarshalIndent(elements, "  ", "  ")
	return append(encoded, '\n'), err
}
