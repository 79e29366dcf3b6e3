package main

import (
	"github.com/spf13/cobra"

	"xinfotabs/internal/build/lines"
	"xinfotabs/internal/progress"
)

func translateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "translate --to LANG < FILE",
		Short: "Translate lines of text",
		Long: `Translate standard input to standard output, a line for each line. Names and numbers are protected,
and each translation is checked and if need be repaired.`,
		Example: `  echo 'The bridge opened in 1931.' | xinfotabs translate --to de
  xinfotabs translate --to de < en.txt > de.txt`,
	}
	takes(cmd)
	var options lines.TranslateOptions
	addDirectionFlags(cmd, &options.From, &options.To)
	cmd.Flags().BoolVar(&options.Plain, "plain", false, "give the model's own output, with no protection, check or repair")
	terms := addTermFlags(cmd)
	addModelFlags(cmd, &options.Models, "back-model", "scorer")
	presetOfTranslators(cmd, &options.Models)

	return does(cmd, func(_ []string, display *progress.Display) (_ result, err error) {
		if options.Plain {
			protecting := []string{"glossary", "names"}
			if options.Models.Tagger != "none" {
				protecting = append(protecting, "tagger")
			}
			if err := refuse(cmd, "has no effect with --plain: leave one out", protecting...); err != nil {
				return nil, err
			}
		}
		if options.Terms, err = terms(); err != nil {
			return nil, err
		}
		emit := func(chunk lines.Chunk) error { return printerOf(cmd).print(chunk, nil) }
		return nil, lines.Translate(cmd.Context(), options, cmd.InOrStdin(), emit, display)
	})
}
