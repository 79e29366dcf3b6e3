package main

import (
	"cmp"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"xinfotabs/internal/build/output"
	"xinfotabs/internal/lineup"
	"xinfotabs/langs"
	"xinfotabs/langs/glossary"
	"xinfotabs/langs/numeral"
	"xinfotabs/langs/words"
)

func init() { commands = append(commands, langsCommand) }

func langsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "langs [LANG...]",
		Short: "Show the models that each language would use",
		Long: "Show the models that each language would use, without asking the hub. For languages that are\n" +
			"named, also show the models to fall back on. Models that the hub refused in the last day are left out.",
		Example: "  xinfotabs langs\n  xinfotabs langs --preset paper hi ko",
	}
	options := addModelFlags(cmd)
	var from langs.Language
	cmd.Flags().TextVar(&from, "from", langs.English, "source `LANG`")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		to, err := parseLanguages(strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' }))
		if err != nil {
			return err
		}
		outlooks, err := lineup.Survey(*options, from, to)
		if err != nil {
			return err
		}
		if err := printOutlooks(cmd.OutOrStdout(), from, outlooks, len(to) > 0); err != nil {
			return err
		}
		cmd.PrintErrln("SUPPORT lists what a language has besides models: a glossary, date and number formats, and tested checks.")
		return nil
	}
	return cmd
}

func printOutlooks(out io.Writer, from langs.Language, outlooks []lineup.Outlook, fallbacks bool) error {
	rows := [][]string{{"TAG", "LANGUAGE", "SCRIPT", "SUPPORT", "MODEL", "SIZE", "LICENCE", "BACK MODEL"}}
	for _, o := range outlooks {
		script := o.To.Script()
		if o.To.RightToLeft() {
			script += " rtl"
		}
		rows = append(rows, modelRow([]string{o.To.String(), o.To.Name(), script, support(from, o)}, nth(o.Tables, 0), cmp.Or(nth(o.Back, 0), "-")))
		if o.Hypotheses != "" {
			rows = append(rows, modelRow([]string{"", "  hypotheses", "", ""}, o.Hypotheses, ""))
		}
		for i := 1; fallbacks && i < max(len(o.Tables), len(o.Back)); i++ {
			rows = append(rows, modelRow([]string{"", "  or else", "", ""}, nth(o.Tables, i), nth(o.Back, i)))
		}
	}
	return printTable(out, rows)
}

func support(from langs.Language, o lineup.Outlook) string {
	if len(o.Tables) == 0 {
		return "none"
	}
	var has []string
	if glossary.Has(from, o.To) {
		has = append(has, "glossary")
	}
	if numeral.HasFormats(o.To) {
		has = append(has, "formats")
	}
	if !words.For(o.To).Negations.Empty() {
		has = append(has, "checks")
	}
	return cmp.Or(strings.Join(has, ","), "-")
}

func modelRow(start []string, name, back string) []string {
	size, licence := "-", "-"
	if model, ok := langs.LookupModel(name); ok {
		size, licence = humanize.Bytes(uint64(model.Bytes)), model.Licence
	}
	return append(start, cmp.Or(name, "-"), size, licence, back)
}

func nth(names []string, n int) string {
	if n < len(names) {
		return names[n]
	}
	return ""
}

func printTable(out io.Writer, rows [][]string) error {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, "\t")
	}
	return output.PrintTables(out, lines, nil)
}
