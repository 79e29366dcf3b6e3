package output

import (
	_ "embed"
	"io"
	"strings"
	"text/template"

	"xinfotabs/internal/lineup"
)

//go:embed card.md.tmpl
var cardText string

func (m Manifest) writeCard(w io.Writer) error {
	card, err := template.New("card").Funcs(template.FuncMap{"join": strings.Join, "model": cardModel}).Parse(cardText)
	if err != nil {
		return err
	}
	return card.Execute(w, m)
}

// cardModel names a model in a cell of a Markdown table. The card is made to be published,
// so a server goes by its kind alone.
func cardModel(pin lineup.Pin) string {
	kind, _, _ := strings.Cut(pin.Backend, "=")
	name := strings.TrimSpace(kind + " " + pin.Model)
	if name == "" {
		return "none"
	}
	return "`" + strings.NewReplacer("`", "'", "|", `\|`, "\n", " ").Replace(name) + "`"
}
