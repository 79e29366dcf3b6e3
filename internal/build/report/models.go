package report

import (
	"maps"
	"slices"
	"strings"

	"xinfotabs/internal/lineup"
	"xinfotabs/internal/page"
	"xinfotabs/langs"
)

func (r *Report) models() page.Section {
	pins := r.manifest.Models
	translators, used := page.Table{Head: page.Texts("Language", "Splits", "Tables by", "Hypotheses by", "Back-translation by")}, []lineup.Pin{}
	for _, tag := range r.manifest.Tags()[1:] {
		own, forward := pins.Languages[tag], page.Texts("imported", "imported")
		if !r.manifest.Languages[tag].Imported {
			forward, used = []page.Cell{modelCell(own.Tables), modelCell(own.Hypotheses)}, append(used, own.Hypotheses)
		}
		translators.Rows = append(translators.Rows, slices.Concat(page.Texts(tag, strings.Join(r.manifest.SplitsOf(tag), ", ")), forward, []page.Cell{modelCell(own.Back)}))
		// Repairs may have had these write some of the text, of an imported language too.
		used = append(used, own.Back, own.Tables, own.Next)
	}
	scorers := page.Table{Head: page.Texts("Score", "Model")}
	for _, name := range slices.Sorted(maps.Keys(pins.Scorers)) {
		scorers.Rows = append(scorers.Rows, []page.Cell{{Text: name, Lang: "en"}, {Text: PublicName(pins.Scorers[name]), Lang: "en"}})
	}
	return page.Section{Title: "Models", Text: "A build's manifest.json has their revisions and settings.", Tables: []page.Table{translators, licences(used), scorers}}
}

func isModel(pin lineup.Pin) bool { return PublicName(pin) != "" && PublicName(pin) != "none" }

func modelCell(pin lineup.Pin) page.Cell {
	if !isModel(pin) {
		return page.Cell{Text: "none"}
	}
	return page.Cell{Text: PublicName(pin), Lang: "en"}
}

func licences(pins []lineup.Pin) page.Table {
	byName := map[string]string{}
	for _, pin := range pins {
		if model, known := langs.LookupModel(pin.Model); known && pin.Backend == "" {
			byName[PublicName(pin)] = model.Licence
		} else if isModel(pin) {
			byName[PublicName(pin)] = "not recorded"
		}
	}
	table := page.Table{Head: page.Texts("Translation model", "Licence")}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		table.Rows = append(table.Rows, []page.Cell{{Text: name, Lang: "en"}, {Text: byName[name]}})
	}
	return table
}

// PublicName names a model for a page that is made to be passed on: a server goes by its kind
// alone, and a folder by the last part of its path. A name on the hub has one slash at most.
func PublicName(pin lineup.Pin) string {
	kind, _, _ := strings.Cut(pin.Backend, "=")
	name := pin.Model
	if strings.Count(name, "/") > 1 || strings.HasPrefix(name, "/") || strings.Contains(name, `\`) {
		name = strings.TrimRight(name, `/\`)
		name = name[strings.LastIndexAny(name, `/\`)+1:]
	}
	return strings.TrimSpace(kind + " " + name)
}
